### en.ftl in Simplified Chinese, as written in mainland China. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

plaque-white = 白方
plaque-black = 黑方
plaque-you = 你
plaque-level-easy = 电脑：简单
plaque-level-classic = 电脑：经典
plaque-level-hard = 电脑：困难
plaque-level-master = 电脑：大师
plaque-your-move = 轮到你了
plaque-thinking = 思考中...
plaque-white-to-move = 轮到白方
plaque-black-to-move = 轮到黑方
plaque-you-win = 你赢了！
plaque-computer-wins = 电脑获胜
plaque-white-wins = 白方获胜！
plaque-black-wins = 黑方获胜！
plaque-draw = 和棋
plaque-last-move = 上一步
plaque-numbered-move = { $number }. { $move }
plaque-hint = 提示 { $move }
plaque-calling = 连接中...
plaque-line-down = 连接已断开
plaque-asking = 等待答复
plaque-lesson = 教程
plaque-lesson-solved = 走对了！
plaque-lesson-missed = 不是这一步
plaque-zoom = 放大窗口
plaque-coach-level-perfect = 电脑：完美
plaque-coach-no-table = 困难(无库)
plaque-coach-white-wins-in = 白方{ $digit }步胜
plaque-coach-black-wins-in = 黑方{ $digit }步胜
plaque-coach-white-in = 白{ $count }步胜
plaque-coach-black-in = 黑{ $count }步胜
plaque-coach-drawn = 判定：和棋
plaque-coach-win-in = { $count }步内取胜
plaque-coach-missed = 请悔棋再试
plaque-coach-solved = 解开了！
plaque-moves = 棋谱
plaque-variation = 变化
plaque-start = 初始局面
plaque-offer-analysis = A：分析
plaque-offer-review = G：复盘
plaque-white-leads = 白方 +{ $count }
plaque-black-leads = 黑方 +{ $count }
plaque-even = 均势
plaque-best-play-draws = 理论和棋
plaque-white-wins-in = 白方{ $digit }步胜
plaque-black-wins-in = 黑方{ $digit }步胜
plaque-white-in = 白{ $count }步胜
plaque-black-in = 黑{ $count }步胜
plaque-exact = (精确)
plaque-estimate = (估计)
plaque-best-line = 最佳变化
plaque-best-at-depth = 最佳 深度{ $slot }
plaque-mistake = 失误 { $move }
plaque-blunder = 败着 { $move }
plaque-better = 应走 { $move }
plaque-reviewing = 复盘中 { $slot }%
plaque-mistakes = 失误{ $count }处
plaque-setting-up = 摆棋
plaque-play = 开始对局
plaque-analyse = 分析
plaque-other-side = 换走棋方
plaque-clear = 清空
plaque-cancel = 取消
plaque-not-playable = 无法对局

detail-resigned =
    一方认输
    对局结束
detail-agreed =
    双方同意
    和棋
detail-awaiting-link =
    正在等待
    对方电脑
detail-lesson-go-on =
    单击或按
    空格键继续
detail-how-to-set-up =
    单击或空格
    可更换棋子
detail-too-many-to-play =
    有一方
    棋子太多
detail-too-few-to-play =
    有一方
    棋子太少
detail-uneven =
    黑白须相等
    或黑多一子
detail-detached =
    棋子都要与
    中心相连
detail-already-over =
    这个局面
    已经结束
detail-unreachable =
    对局中不会
    出现此局面
detail-white-passed = 白方停一手
detail-black-passed = 黑方停一手

label-other-player = 对方
label-language = 简体中文

row-percent = { $count }%
row-original = 原版存档 { $slot }
row-damaged = 损坏的存档 { $slot }
row-newer = 新版存档 { $slot }
row-unreadable = 无法读取 { $slot }
row-unusable = 无法读取

caption-not-saving = { $title } - 未保存。{ $cause }

cause-missing = 找不到文件。
cause-damaged = 文件已损坏。
cause-newer = 文件来自更新的版本。
cause-other-version = 文件来自游戏的其他版本。
cause-impossible = 文件内容不合规则。
cause-changed = 另一个窗口刚改动过它。
cause-no-free-slot = 已有99个存档，请先删除一个。
cause-foreign = 不能改动原版游戏的存档。
cause-disk-full = 磁盘已满。
cause-write-protected = 磁盘有写保护。
cause-not-ready = 驱动器未就绪。
cause-denied = 文件或磁盘为只读、正在使用或已满。
cause-drive = 驱动器出错。
cause-no-memory = 内存不足。
cause-other-disk = 驱动器中是另一张磁盘。

notice-usage = /com1 或 /com2：联机。/lang=zh：选择语言。/seed=N（N 最大为 65535）：使电脑每次走法相同。
notice-no-memory = 内存不足。
notice-reset-in-first-window = 使用软盘时，只有最先打开的窗口才能清除战绩。
notice-forbidden = 按规则不能下在这里。
notice-lesson-over = 教程到此结束。你原来的棋局已回到棋盘上。
notice-needs-name = 请输入存档的名字。
notice-cannot-save = 无法保存棋局。{ $cause }
notice-cannot-load = 无法读取存档。{ $cause }
notice-cannot-delete = 无法删除存档。{ $cause }
notice-cannot-list = 无法列出存档。{ $cause }
notice-cannot-resume = 无法继续上次的棋局。{ $cause }
notice-cannot-read-settings = 无法读取设置。{ $cause }
notice-cannot-write-settings = 无法保存设置和战绩。{ $cause }
notice-coach-cannot-use-table = 无法使用棋库 { $file }。{ $cause }电脑将自行计算，不提供胜负判定和残局题。
notice-clipboard-empty = 剪贴板中没有文本。
notice-clipboard-in-use = 其他程序正在使用剪贴板。
notice-bad-file-name = 请输入 DOS 文件名，如 GAME.TXT。
notice-no-folder = 没有这个驱动器或目录。
notice-cannot-list-folder = 无法读取目录。{ $cause }
notice-cannot-import = 无法导入棋谱。{ $cause }
notice-cannot-export = 无法导出棋谱。{ $cause }
notice-text-has-no-game = 文本中没有{ $title }的走法或局面。
notice-text-too-long = 棋谱超过了 { $count }K。
notice-text-cut-short = 棋谱不完整：缺少右括号。
notice-text-unreadable = 无法读取第{ $number }行的“{ $word }”。
notice-text-illegal-move = 第{ $number }步 { $word } 不合规则。
notice-text-bad-position = 开始的局面不完整，或不合规则。
notice-text-unknown-rules = 本游戏没有名为“{ $word }”的规则。
notice-text-board-too-large = 这局棋用的棋盘更大，这里放不下。
notice-text-first-of-several = 棋谱中有多局棋，这是第一局。
notice-text-other-board = 这局棋用的棋盘大小不同，已移到本棋盘上，所以边线的位置与原来不同。
notice-no-skins = 游戏目录的 *.SKN 文件中没有皮肤。
notice-cannot-read-skins = 无法读取 { $file }。{ $cause }
notice-skins-too-long = { $file } 超过了 16K。
notice-skin-name = { $file } 第{ $number }行：皮肤要以名字开始，最多20个 ASCII 字符，如 [Slate]。
notice-skin-part = { $file } 第{ $number }行：这里应是部位和颜色，如 table=#040。
notice-skin-colour = { $file } 第{ $number }行：这里应是颜色，可加灰度，如 #F80 或 #FF8800 75%。
notice-skin-like = { $file } 第{ $number }行：like 要写在最前面，并使用内置的皮肤，如 like=Ocean。
notice-too-many-skins = { $file } 第{ $number }行：最多只能加入32个皮肤。
notice-cannot-use-language = 无法使用语言文件 { $file }。{ $cause }
notice-cannot-keep-language = 无法保存所选的语言。{ $cause }
notice-port-missing = { $port } 不存在，或接有鼠标。
notice-port-in-use = 其他程序正在使用 { $port }。
notice-port-no-memory = 内存或计时器不足，无法使用 { $port }。请关闭一个程序。
notice-port-too-slow = { $port } 不支持 9600 bps。
notice-adjourned = 这是联机对局。请重新联机，或在“对局”菜单中另选对手，继续下完。
notice-withdrawn = 对方已撤回请求。
notice-refused = { $player }不同意。
notice-crossed = { $player }在收到你的请求前已经走棋。
notice-other-game = 对方电脑运行的是另一种棋。
notice-newer-version = 对方电脑的游戏版本较新。
notice-lacks-rules = 对方的游戏版本不支持你选的规则。请改用双方都有的规则。
notice-echo = 本机只收到自己的信号。请使用交叉串口线。
notice-illegal-move = 对方电脑发来的走法不合规则。连接已断开，棋局已保留。

question-abandon = 这局棋还没下完，也没有保存。要放弃吗？
question-drop-moves = 后面的走法还没有保存。要放弃它们，从这里接着下吗？
question-drop-board = 要放弃摆好的局面吗？
question-resign = 要认输吗？
question-resign-white = 白方要认输吗？
question-resign-black = 黑方要认输吗？
question-replace = 要替换存档“{ $name }”吗？
question-delete = 要删除存档“{ $name }”吗？
question-replace-file = 要替换文件 { $file } 吗？
question-reset = 要清除全部战绩吗？
question-close-anyway = 无法保存棋局和设置。{ $cause }还要退出{ $title }吗？
question-undo = { $player }请求悔棋。同意吗？
question-draw = { $player }提和。同意吗？
question-rematch = { $player }想再来一局。同意吗？
question-rematch-with-rules = { $player }想再来一局（{ $rules }）。同意吗？
question-join-own-moves = { $player }的棋局中有本机没有的走法或结果，都将算作你的。同意吗？
question-join-other-result = { $player }保存的这局棋，结果与你的不同。你的结果将不再保留。同意吗？
question-join-other-game = { $player }想继续另一局棋，其中你这一方已走的棋都算数。本局将不再保留。同意吗？
question-join-new-game = { $player }想开始新的一局。本局将不再保留。同意吗？

menu-game = 游戏
menu-new-game = 新局
menu-save = 保存...
menu-load = 读取...
menu-undo = 悔棋
menu-redo = 撤销悔棋
menu-exit = 退出
menu-edit = 编辑
menu-copy = 复制棋谱
menu-paste = 粘贴棋谱
menu-import = 导入...
menu-export = 导出...
menu-players = 对局
menu-computer = 人机对战
menu-two-players = 双人对战
menu-alternate = 轮流先手
menu-always-first = 总是你先手
menu-always-second = 总是对方先手
menu-move-now = 立即走棋
menu-level = 难度
menu-easy = 简单
menu-classic = 经典
menu-hard = 困难
menu-master = 大师
menu-perfect = 完美
menu-statistics = 战绩...
menu-study = 研究
menu-move-list = 棋谱
menu-to-start = 回到开局
menu-back = 上一步
menu-forward = 下一步
menu-to-end = 最后一步
menu-game-line = 放弃变化
menu-play-from-here = 从这里接着下
menu-analysis = 分析
menu-review-game = 复盘
menu-next-mistake = 下一处失误
menu-previous-mistake = 上一处失误
menu-set-up = 摆棋
menu-other-side = 换走棋方
menu-clear = 清空棋盘
menu-coach = 教练
menu-hint = 提示
menu-lesson = 教程
menu-verdicts = 胜负判定
menu-short-puzzle = 残局题（短）
menu-medium-puzzle = 残局题（中）
menu-long-puzzle = 残局题（长）
menu-options = 选项
menu-slide = 走棋动画
menu-sound = 声音
menu-settings = 名字和设置...
menu-language = 语言 Language...
menu-green = 绿色
menu-dark-green = 深绿
menu-bright-green = 亮绿
menu-ocean = 海洋
menu-lacquer = 漆器
menu-paper = 白纸
menu-more-skins = 更多皮肤...
menu-next-skin = 下一个皮肤
menu-previous-skin = 上一个皮肤
menu-remote = 联机
menu-com1 = 用 COM1 联机
menu-com2 = 用 COM2 联机
menu-hang-up = 断开连接
menu-ask-undo = 请求悔棋
menu-offer-draw = 提和
menu-rematch = 再来一局
menu-withdraw = 撤回请求
menu-resign = 认输
menu-help = 帮助
menu-how-to-play = 玩法...
menu-about = 关于...

dialog-ok = 确定
dialog-cancel = 取消
dialog-yes = 是
dialog-no = 否
dialog-save-title = 保存棋局
dialog-load-title = 读取棋局
dialog-name = 名字
dialog-save = 保存
dialog-load = 读取
dialog-delete = 删除
dialog-import-title = 导入棋谱
dialog-export-title = 导出棋谱
dialog-import = 导入
dialog-export = 导出
dialog-statistics-title = 人机对战的战绩
dialog-won = 胜
dialog-helped = 助胜
dialog-drawn = 和
dialog-lost = 负
dialog-percent-won = 胜率
dialog-helped-note = 助胜：用过提示、判定或悔棋的胜局。
dialog-reset = 清除
dialog-settings-title = 设置
dialog-your-name = 名字
dialog-level = 难度
dialog-opponent = 对手
dialog-computer = 电脑
dialog-second-player = 另一位玩家
dialog-first-move = 先手
dialog-alternate = 轮流
dialog-always-you = 总是你
dialog-always-opponent = 总是对方
dialog-skin = 皮肤
dialog-language-title = 语言 (Language)
dialog-move = 走法
dialog-win = 胜负
dialog-mouse = 鼠标
dialog-keys = 键盘
dialog-written-in = 用 Rust 为 Windows 1.03 编写。
dialog-licence = 自由软件：MIT 或 Apache 2.0。
