### en.ftl in Traditional Chinese, as written in Taiwan. See docs/languages.md.
### A language model made this translation, and no native reader has checked it.

label-title = 二吃一

menu-new-game-1 = 新局：一般
menu-new-game-2 = 新局：挑戰

plaque-normal = 一般
plaque-challenge = 挑戰

detail-how-to-move =
    先選棋子
    再選落點
detail-too-few-pieces =
    棋子太少
    無法再戰
detail-no-move = 無棋可走
detail-repetition =
    同一局面
    出現三次
detail-no-capture =
    連續100步
    沒有吃子

notice-lesson-pair = 第1課（共6課）。你執白。兩顆己方棋子連成一線，就能吃掉同一線上緊鄰的敵子。請走出這樣的一線。（按 T 離開教學，原來的棋局會保留。）

detail-lesson-pair =
    兩子連線
    吃掉一子

notice-lesson-four = 第2課。一條線上有四顆棋子時不能吃子。這裡有兩種走法能在敵子旁連成兩子，請找出能吃子的那一種。

detail-lesson-four =
    一線三子
    才能吃子

notice-lesson-beside = 第3課。只有走棋的一方才能吃子，所以自己走到兩顆敵子旁邊不會被吃。請走到那兩顆黑子旁邊試試。

detail-lesson-beside =
    走到兩顆
    黑子旁邊

notice-lesson-double = 第4課。一步棋可以在橫線和直線上同時吃子。請找出能吃兩子的一步。

detail-lesson-double =
    一步棋
    吃兩子

notice-lesson-both-sides = 第5課。依挑戰規則，兩顆己方棋子要從兩邊夾住敵子。一線四子時還是不能吃。請這樣吃掉一子。

detail-lesson-both-sides =
    從兩邊
    夾住敵子

notice-lesson-between = 第6課。這裡也是只有走棋的一方才能吃子。請走到兩顆黑子中間，你不會被吃。

detail-lesson-between =
    走到兩顆
    敵子中間

dialog-help-title = 二吃一的玩法
dialog-help-move = 把一子往上下左右的空點走一步。
dialog-capture = 吃子
dialog-help-capture = 走後一線上正好三子相連：兩顆己方棋子(O)就吃掉那顆敵子(X)。
dialog-help-patterns = 一般：O O X 或 X O O    挑戰：O X O
dialog-help-who-captures = 只有走棋的一方才能吃子。
dialog-help-win = 對方只剩一子或無棋可走即勝。同一局面出現三次，或100步沒有吃子，為和局。
dialog-help-mouse = 先點棋子再點落點，或把棋子拖過去。
dialog-help-cursor = 方向鍵和空白鍵選子、落子，Esc 放回。
dialog-help-keys = N一般 Z挑戰 Q悔棋 R取消悔棋 S儲存 L載入 F2複製 Ins貼上 H提示 M立即走棋 V判定 P殘局 T教學 + -外觀 F5棋譜 A分析 G覆盤
dialog-about-title = 二吃一
dialog-about-subtitle = 中國民間棋類遊戲
dialog-about-credit = 原作：夏媛媛的 Windows 遊戲。
