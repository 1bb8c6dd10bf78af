// The server says in English why another machine is unreachable or incomplete. This table gives that in Chinese.

/**
 * base/message-patterns.js explains the patterns. tests/web/test_modules.py looks for messages that are missing.
 * @type {[string, string][]}
 */
export const MESSAGES = [
  [
    "its host key has changed. Find out why; `ssh {}` says how to take the new one",
    "该机器的主机密钥变了。请先查明原因；`ssh {}` 会说明如何接受新密钥",
  ],
  [
    "its host key is unknown. Run `ssh {}` once, and check the key that it shows",
    "该机器的主机密钥未知。请运行一次 `ssh {}`，并核对显示的密钥",
  ],
  [
    "ssh wants a password or another key, and the watcher never asks for one. {+}",
    "ssh 需要密码或另一个密钥，而 watcher 从不询问。{}",
  ],
  [
    "Run `ssh-copy-id {}`, or `ssh-add` if your key has a passphrase",
    "请运行 `ssh-copy-id {}`；如果密钥有口令，请运行 `ssh-add`",
  ],
  [
    "the watcher is not installed there, or ssh does not find it. {+}",
    "远程机器上没有安装 watcher，或 ssh 找不到它。{}",
  ],
  [
    "Install agent-watcher there from its repository with pipx or uv, or link its `watcher` into ~/.local/bin",
    "请在远程机器上用 pipx 或 uv 从代码仓库安装 agent-watcher，或把 `watcher` 链接到 ~/.local/bin",
  ],
  [
    "the watcher there is too old. Upgrade agent-watcher there",
    "远程机器上的 watcher 版本太旧，请在远程机器上升级 agent-watcher",
  ],
  [
    "the two machines use different protocol versions. Install the same agent-watcher on both",
    "两台机器的协议版本不同，请安装相同版本的 agent-watcher",
  ],
  ["ssh cannot be run here ({*}). Install OpenSSH's client", "本机无法运行 ssh（{}），请安装 OpenSSH 客户端"],
  ["ssh: connect to host {} port {}: {+}", "ssh 无法连接 {} 的端口 {}：{}"],
  ["ssh: Could not resolve hostname {}: {*}", "ssh 无法解析主机名 {}：{}"],
  ["Connection to {} closed by remote host.", "{} 关闭了连接"],
  ["Connection refused", "连接被拒绝"],
  ["Connection timed out", "连接超时"],
  ["No route to host", "没有到该主机的路由"],
  ["Network is unreachable", "网络不可达"],
  ["Permission denied", "没有权限"],
  ["the connection was closed", "连接已关闭"],
  ["it does not answer", "没有响应"],
  ["something other than agent-watcher answers there", "远程机器上应答的不是 agent-watcher"],
  ["no recent heartbeat from it, or from the watcher connected to it", "最近未收到该机器或与其连接的 watcher 的心跳"],
  ["no watcher is connected to it", "没有 watcher 连接到它"],
  ["it has finished sending", "它已发送完毕"],
  ["its logs cannot be stored here: {+}", "无法在本机保存它的日志：{}"],
  ["other machines' logs cannot be stored here: {+}", "无法在本机保存其他机器的日志：{}"],
  ["the disk is nearly full", "磁盘快满了"],
  ["its mirror has lost a part, which is being fetched again", "该机器的镜像缺了一部分，正在重新获取"],
  [
    "its mirror is at its limit of {} or {} files, so older sessions are left out; raise machine_gb or machine_files",
    "该机器的镜像已达到 {} 或 {} 个文件的上限，较早的会话被略去；请调高 machine_gb 或 machine_files",
  ],
  ["it cannot send {} of its files, such as {}: {+}", "它有 {} 个文件无法发送，例如 {}：{}"],
  ["the file is not in its program's usual folder layout", "文件不在其程序的常规目录结构中"],
  ["it sent a message of the wrong size", "对方发来的消息大小不对"],
  ["it sent a damaged message", "对方发来了损坏的消息"],
  ["it sent a damaged piece", "对方发来了损坏的片段"],
  ["it sent a piece that is too large or cut off", "对方发来的片段过大或不完整"],
  ["it sent a file that is not allowed: {*}", "对方发来了不被接受的文件：{}"],
  ["it sent a file and a folder of one name", "对方发来了同名的文件和文件夹"],
  ["it sent a compressed log, whose size is unknown", "对方发来了压缩的日志，大小无法得知"],
  ["it has not been heard since this watcher connected to NATS again", "重新连上 NATS 后还没有收到它的消息"],
  [
    "the start of a session is no longer in the stream, so what follows is left out; a running `watcher send` sends it whole again, and so does `watcher send --again`",
    "某个会话的开头已不在流中，后续内容被略去；运行中的 `watcher send` 会重发整个会话，`watcher send --again` 也可以",
  ],
  [
    "{+}; raise the setting nats_gb, or run: watcher machines --drop NAME",
    "{}；请调高 nats_gb，或运行：watcher machines --drop NAME",
  ],
  ["{} must be the path of a file that can be read", "{} 必须是可读文件的路径"],
  [
    "NATS_CA, NATS_CERT and NATS_KEY must be PEM files without a passphrase",
    "NATS_CA、NATS_CERT 和 NATS_KEY 必须是没有口令的 PEM 文件",
  ],
  ["{} does not accept these credentials; {+}", "{} 不接受这些凭证；{}"],
  [
    "set NATS_USER and NATS_PASSWORD, NATS_TOKEN, NATS_CREDS or NATS_NKEY",
    "请设置 NATS_USER 和 NATS_PASSWORD，或 NATS_TOKEN、NATS_CREDS、NATS_NKEY",
  ],
  ["{} has no stream {}, and this user may not make it; {+}", "{} 没有流 {}，且此用户无权创建；{}"],
  ["its administrator can, with: watcher send URL --make-stream", "管理员可以运行：watcher send URL --make-stream"],
  ["{} does not permit this: {+} ({*})", "{} 不允许此操作：{}（{}）"],
  [
    "a machine may send only under its own name (--as), and a watcher may only read",
    "机器只能以自己的名字（--as）发送，watcher 只能读取",
  ],
  ["the certificate of {} is not trusted ({*}); {+}", "{} 的证书不受信任（{}）；{}"],
  ["NATS_CA names the file of the authority that has signed it", "请用 NATS_CA 指定签发机构的证书文件"],
  [
    "{} has no stream {} for these logs yet; `watcher send` makes it",
    "{} 还没有用于这些日志的流 {}；`watcher send` 会创建它",
  ],
  ["{} has refused: {*}", "{} 拒绝了请求：{}"],
  ["{} has no JetStream; start it as: nats-server -js", "{} 没有启用 JetStream；请这样启动：nats-server -js"],
  ["{} does not answer", "{} 没有响应"],
  ["cannot reach {}: {+}", "无法连接 {}：{}"],
  ["cannot log in to {}; {+}", "无法登录 {}；{}"],
  ["the mirrors from NATS have reached their size limit of {}", "来自 NATS 的镜像已达到 {} 的上限"],
  [
    "check the address, and the file that NATS_CREDS or NATS_NKEY names",
    "请检查地址，以及 NATS_CREDS 或 NATS_NKEY 指定的文件",
  ],
  ["the stream was recreated", "流已被重新创建"],
];
