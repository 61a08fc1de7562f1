# The first theme holds the defaults. A theme changes the fronts and the documents.
# The backs never read it, so packs of both themes can be shuffled together.
# `cards` gives each picture's name the colours of its [figure, sky].

forest:
  title: {ja: 森のどうぶつ, en: Forest}
  paper: "#fffaf0"    # the edge of every front, in both themes
  line: "#4a2c20"
  font: rounded
  index_font: rounded
  weight: 5.6         # of the big figure's strokes
  slant: 0
  bead: "#d9483b"
  wood: "#d9a066"
  sky: "#fdeebb"
  table: "#eef6dc"
  cards:
    n0: ["#8e6bb8", "#e9def5"]
    n1: ["#ec6f8c", "#fde0e4"]
    n2: ["#f08a34", "#fee6c6"]
    n3: ["#3aa6a0", "#d3f0e8"]
    n4: ["#4f9f5a", "#e6f3c8"]
    n5: ["#f6bb2f", "#fff3c2"]
    n6: ["#4a86c8", "#d8eafa"]
    n7: ["#b85aa8", "#f7def0"]
    n8: ["#8dbb3c", "#dcf2f4"]
    n9: ["#d9483b", "#fee0cf"]
    plus: ["#d9483b", "#f08f7c"]
    minus: ["#4a86c8", "#86b7e6"]
    times: ["#f08a34", "#f9cf5a"]
    divide: ["#3f9a56", "#7fcdb4"]
    open: ["#8e6bb8", "#bfa4df"]
    close: ["#b97a45", "#e6bc8a"]
  document: {accent: "#b8432f", tint: "#fdf2dc", color: "#2e1c14", heading_font: rounded}

sea:
  title: {ja: 海のなかま, en: Sea}
  line: "#17335c"
  font: textbook
  index_font: gothic
  weight: 4.6
  slant: 7
  bead: "#1f63b5"
  wood: "#f6c445"
  sky: "#7fd0ea"
  table: "#e4f4fb"
  cards:
    n0: ["#fff3c2", "#3aa0d8"]
    n1: ["#ffffff", "#2fb3b8"]
    n2: ["#ffd95a", "#4f8fdc"]
    n3: ["#ffc79a", "#2c9fc4"]
    n4: ["#d8f5a2", "#3d86cc"]
    n5: ["#fff08a", "#35b0a2"]
    n6: ["#ffffff", "#4b7fd6"]
    n7: ["#c9f4ff", "#7a7fdc"]
    n8: ["#ffd0d6", "#2a9db0"]
    n9: ["#ffd95a", "#8b6fd0"]
    plus: ["#ef5d5d", "#ffd6cc"]
    minus: ["#2f7fd0", "#cdeefb"]
    times: ["#f29a1f", "#fff0b0"]
    divide: ["#1fa88c", "#c9f3df"]
    open: ["#8b6fd0", "#e4dbfa"]
    close: ["#e069a8", "#fcdcee"]
  document: {accent: "#17609c", tint: "#e4f4fb", color: "#12233d", heading_font: gothic}

mono:
  paper: white
  line: black
  bead: black
  wood: white
  sky: white
  table: "#eeeeee"    # a tint prints as an outline
  document: {accent: black, tint: white, color: black}
