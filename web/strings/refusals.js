// The server says in English why it has refused a request. This table gives that in Chinese. Refusals with a code of
// their own are in control.js, and those of swarms in swarm-messages.js.

/**
 * base/message-patterns.js explains the patterns. tests/web/test_modules.py looks for messages that are missing.
 * @type {[string, string][]}
 */
export const REFUSALS = [
  // Starting and resuming
  ["It was not started", "未能启动"],
  ["It was not started: {+}", "未能启动：{}"],
  ["a new session needs a project and a prompt", "新会话需要项目和提示词"],
  ["a prompt or a project cannot hold a NUL character", "提示词和项目中不能有 NUL 字符"],
  ["a first prompt can be at most {} bytes", "第一条提示词最多 {} 字节"],
  ["`{}` is not installed, or not on the PATH of your login shell", "`{}` 未安装，或不在登录 shell 的 PATH 中"],
  ["this watcher does not watch the folder in which `{}` writes its sessions", "此 watcher 未监视 `{}` 的会话文件夹"],
  ["no such session on this machine", "本机没有该会话"],
  ["that session cannot be resumed", "该会话无法恢复"],
  ["that session is already open: {*}", "该会话已经打开：{}"],
  ["its folder is gone: {+}", "会话的文件夹已不存在：{}"],
  ["the log names none", "日志中没有记录"],
  ["{} is not in a git repository", "{} 不在 git 仓库中"],
  ["{} is a link, so no worktree is made there", "{} 是链接，因此不会在那里创建 worktree"],
  ["cannot make {*}: {*}", "无法创建 {}：{}"],
  ["git could not make a worktree: {+}", "git 无法创建 worktree：{}"],
  ["it is missing, or took too long", "它未安装，或已超时"],
  ["tmux could not open a window: {+}", "tmux 无法打开窗口：{}"],
  ["it did not answer", "它没有响应"],
  ["{} is a session of {}; run `watcher restore` there", "{} 是 {} 上的会话，请在那里运行 `watcher restore`"],
  ["{} cannot be restored, since {} does not keep it as a log", "无法还原 {}，因为 {} 不以日志形式保存它"],
  ["cannot restore {*}: {*}", "无法还原 {}：{}"],

  // Acting and pairing
  [
    "the tool's input is too deeply nested to show in full; allow it in the terminal",
    "工具的输入嵌套过深，无法完整显示，请在终端中允许",
  ],
  ["at most {} actions can run at once", "最多只能同时执行 {} 个操作"],
  ["cannot record it in {*}: {*}", "无法记录到 {}：{}"],
  ["a request can be at most {} MB", "请求最大为 {} MB"],
  ["no such session on {}", "{} 上没有该会话"],
  ["that id or key has a form that no other machine takes", "其他机器不接受这种形式的 ID 或密钥"],
  ["no such device", "没有该设备"],
  ["at most {} devices can be paired; revoke one first", "最多可配对 {} 台设备，请先撤销一台"],
  ["it is revoked only until the watcher stops: {+}", "撤销仅在 watcher 停止前有效：{}"],

  // Sessions and the history
  ["no such session", "没有该会话"],
  ["no such session: {*}", "没有该会话：{}"],
  ["no such agent", "没有该代理"],
  ["no such card", "没有该卡片"],
  ["internal server error; {*}", "服务器内部错误；{}"],
  ["the history's process has failed; {*}", "历史记录进程出错；{}"],
  ["the history does not hold this session yet: {*}", "历史记录中还没有该会话：{}"],
  ["the history cannot be written, so this change cannot be saved", "历史记录无法写入，因此无法保存此更改"],
  ["a name has at most {} characters", "名称最多 {} 个字符"],
  ["sessions cannot be pinned in the demo", "演示中不能固定会话"],
  ["the log of {} is deleted, so there is nothing to keep", "{} 的日志已删除，没有可保留的内容"],
  ["unpinning would delete the last remaining copy", "取消固定会删除最后一份副本"],
  ["this error is no longer listed", "此错误已不在列表中"],
  ["a query has 1 to {} characters", "搜索内容应为 1 到 {} 个字符"],
  ["name a commit, a file, or a line as FILE:LINE", "请输入提交、文件，或以 文件:行号 指定一行"],
  ["{*} has no line {}: its lines are 1 to {}", "{} 没有第 {} 行：它共有 {} 行"],
  ["unknown status {*}; give one of {*}", "未知状态 {}；可用的有 {}"],
  ["the first day, {}, is after the last, {}", "开始日期 {} 晚于结束日期 {}"],
  [
    "invalid date {*}; write it as 2026-03-02, today, yesterday or 7d",
    "日期 {} 无效；请写成 2026-03-02、today、yesterday 或 7d",
  ],
  [
    "cannot read the block {*}; write its start as 2026-03-02T06:00:00Z",
    "无法识别时段 {}；请将起点写成 2026-03-02T06:00:00Z",
  ],

  // Exports and files
  [
    "this patch is too large for the page; `watcher export --format patch` writes it",
    "补丁太大，页面无法提供；请用 `watcher export --format patch` 导出",
  ],
  ["there is no turn {}: the session has {}", "没有第 {} 轮：该会话只有 {}"],
  ["cannot start the export: {*}", "无法开始导出：{}"],
  ["the export failed; {*}", "导出失败；{}"],
  [
    "agent-watcher was upgraded; export again after the server restarts",
    "agent-watcher 已升级，请在服务器重启后重新导出",
  ],
  ["cannot write to the temporary folder: {*}", "无法写入临时文件夹：{}"],
  ["cannot write {*}: {*}", "无法写入 {}：{}"],
];
