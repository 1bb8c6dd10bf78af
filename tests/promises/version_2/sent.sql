PRAGMA user_version = 2;
CREATE TABLE sender (id TEXT NOT NULL, mask_key BLOB NOT NULL, terms TEXT NOT NULL, last_sequence INTEGER NOT NULL);
CREATE TABLE files (
    name TEXT PRIMARY KEY, session TEXT NOT NULL, generation INTEGER, size INTEGER, checksum INTEGER,
    source_size INTEGER, source_checksum INTEGER, stamp INTEGER, row_checksum INTEGER
);
CREATE INDEX files_of_session ON files (session);
CREATE TABLE sessions (session TEXT PRIMARY KEY, first_sequence INTEGER NOT NULL, last_sequence INTEGER NOT NULL);
CREATE TABLE waiting (number INTEGER PRIMARY KEY, session TEXT, message BLOB NOT NULL, row_checksum INTEGER);
INSERT INTO sender VALUES ('0123456789abcdef', X'6b6579', '2026-03-02 06:30:00+00:00 masked=True 265144', 9);
INSERT INTO files VALUES ('claude/projects/-work/one.jsonl', 'claude-one', 7, 90, 11, 100, 12, 13, 423142934);
INSERT INTO sessions VALUES ('claude-one', 2, 9);
INSERT INTO waiting VALUES (1, NULL, X'0182a474797065a9686561727462656174a5636c6f636b01', 1213965858);
