"""What the printer test sheet says."""

WORDS = {
    "ja": {
        "title": "プリンターのテストシート",
        "front": "おもて",
        "back": "うら",
        "long-edge": "長辺",
        "short-edge": "短辺",
        "print": "**印刷する。**カードと同じ用紙とトレイで、**実際のサイズ（100%）・両面・{edge}とじ**で印刷します。",
        "feed": "**印刷する。**カードと同じ用紙とトレイで、1ページ目を**実際のサイズ（100%）**で印刷します。"
        "**{edge}**を軸に紙をうら返して、2ページ目を印刷します。",
        "lines": "この2本の線と●は、うらからすかして見ます。",
        "scale": "**倍率を確かめる。**下の目もりを定規で測ります。100 mm なら 100%、97 mm なら 97% です。"
        "100 mm でなければ、「用紙に合わせる」をやめて印刷し直します。",
        "light": "**すかして見る。**この面を手前にして、窓やライトにかざします。●が輪の中に見えなければ、"
        "とじ方がちがいます。{edge}とじで印刷し直してください。",
        "ring": "●がこの中",
        "read": "**X と Y を読む。**すけて見える長い線に、ぴったり重なる印をさがし、その数を符号もふくめて読みます。"
        "どの印にも重ならないときは、いちばん近い印の数を保存して、もう一度試します。",
        "example": "例：これなら −0.5",
        "save": "**保存する。**下のコマンドの X,Y に、読んだ数を入れて実行します（例：1.5,-0.5）。"
        "もう一度このシートを印刷して、どちらも 0 なら完了です。",
        "add": "**足して保存する。**このシートは補正 {offset} で印刷しています。"
        "どちらも 0 なら、この補正で合っています。ちがえば、読んだ数を足して、下のコマンドの X,Y に入れます。",
    },
    "en": {
        "title": "Printer test sheet",
        "front": "Front",
        "back": "Back",
        "long-edge": "long edge",
        "short-edge": "short edge",
        "print": "**Print** with the paper and tray that you use for cards: "
        "**actual size (100%), two-sided, flip on the {edge}.**",
        "feed": "**Print** page 1 at **actual size (100%)**, with the paper and tray that you use for cards. "
        "Turn the sheet over on its **{edge}**, and print page 2.",
        "lines": "These two lines and the dot are read from the back.",
        "scale": "**Check the scale.** Measure this rule with a real one: 100 mm is 100%, and 97 mm is 97%. "
        "If it is not 100 mm, turn off “fit to page” and print again.",
        "light": "**Hold the sheet up to a window or lamp,** with this side towards you. If the dot is not in "
        "the ring, the sheet was flipped the wrong way: print again, flipping on the {edge}.",
        "ring": "Dot in here",
        "read": "**Read X and Y.** On each scale, find the mark that lies on the long line showing through. "
        "Read its number, with the sign. If the line misses them all, save the nearest and test again.",
        "example": "This one reads −0.5",
        "save": "**Save them.** Run this command with your two numbers for X,Y (such as 1.5,-0.5). "
        "Then make this sheet again: 0 and 0 means right.",
        "add": "**Add, and save.** This sheet has the offset {offset} applied, so 0 and 0 means right. "
        "Otherwise add what you read, and run this command with the sums for X,Y.",
    },
}
