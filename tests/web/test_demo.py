from playwright.sync_api import expect

from testkit.launch import launched


def test_the_printed_links_show_a_receipt_a_digest_and_a_search(page, home):
    with launched(home, "demo", "--port", 0) as server:
        printed = [server.process.stdout.readline().strip() for _ in range(7)]
        receipt, digest, search = printed[1:6:2]
        assert printed[6] == "Press Ctrl-C to stop."

        page.goto(receipt)
        expect(page.get_by_role("group", name="Outcome")).to_contain_text("last message says that they pass")

        page.goto(digest)
        expect(page.locator(".digest-toggle")).to_contain_text("Yesterday")
        for title in ("Stop charging twice for one order", "Page the feed with a cursor", "large uploads"):
            expect(page.locator(".digest-session", has_text=title)).to_have_count(1)

        page.goto(search)
        expect(page.locator(".found-title")).to_have_text(
            ["Retry outgoing webhooks", "Stop charging twice for one order"]
        )
