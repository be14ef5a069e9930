### en.ftl in Simplified Chinese. A language model made this translation, and no native reader has checked it.

cause-disk-full = 浏览器的存储空间已满。
cause-write-protected = 浏览器不允许本页保存数据。
cause-changed = 另一个标签页刚刚改动了它。
cause-not-ready = 无法连接服务器。
cause-drive = 服务器报告了错误。
dialog-written-in = 用 Rust 为 Windows 1.03 编写，本页是它的 WebAssembly 版本。

page-download = 下载棋局
page-open = 打开文件...
page-copy-link = 复制链接
page-add-skins = 从文件添加...

page-menus = 菜单
page-board = 棋盘
page-games = 游戏
page-full-screen = 全屏
page-same-code = 与 Windows 1.03 版是同一份 Rust 代码，但不是那个 EXE。
page-credit = 原作：夏媛媛的《二吃一》。
page-floppy = 软盘
page-copied = 已复制。
page-tap-again = 再点一次即可落子。

page-empty = 空
page-legal = 可以走
page-forbidden = 禁手
page-picked-up = 已选中
page-wins = 胜
page-draws = 和
page-loses = 负
page-takes = 吃掉

page-floppy-step-1 = 在旧电脑或 DOSBox 中安装你自己的 Windows 1.03。
page-floppy-step-2 = 把映像写入 360K 软盘，或在 DOSBox 中输入：imgmount a TWOEAT.IMG -t floppy
page-floppy-step-3 = 转到 A 盘，输入：win twoeat
page-floppy-saves = 把在这里下载的棋局放进 SAVE 目录，就能在那里打开。
page-latin-name = 名字请用拉丁字母。Windows 1.03 无法显示其他文字。
page-other-game = 这个文件是另一个游戏的存档。请在棋盘下方选择那个游戏，再打开它。
page-bad-link = 链接已损坏。
page-cannot-paste = 浏览器不允许本页读取剪贴板。请用浏览器的按键粘贴，如 Ctrl+V。
page-cannot-copy = 浏览器不允许本页写入剪贴板。请自行复制下面的文字：
page-crashed = 游戏因出错而停止。重新载入本页，即可从上一步继续。
