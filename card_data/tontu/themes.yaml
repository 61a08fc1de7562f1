default:
  title: {ja: サンタの工房, en: Workshop}
  font: rounded
  line: "#4a2c20"
  # Butted neighbours show at a bad cut, so every face has one plain edge and every back another.
  face: "#fff6e3"
  back: "#1f4466"
  paper: "#ffffff"
  red: "#c23b30"
  gold: "#f6c445"
  muted: "#a8917d"
  table: "#f3dfbd"
  bench: "#c9975c"
  # A strong colour and a pale one for each material and each destination.
  colours:
    wood: ["#96592b", "#ecc999"]
    cloth: ["#c9486c", "#fbd0d8"]
    tin: ["#566877", "#d0dae1"]
    paint: ["#d9730d", "#fde38e"]
    string: ["#357a48", "#c5e5b4"]
    wheel: ["#2f6db0", "#bfdff5"]
    sugar: ["#7a55a6", "#e0d1f2"]
    chocolate: ["#8c2f2b", "#f5bba6"]
    forest: ["#357a48", "#cfe9c0"]
    town: ["#c23b30", "#fdd9c0"]
    harbour: ["#2f6db0", "#c8e4f7"]
  # Each class of material and each destination has its own outline, drawn in a square of 100, and a place for its picture.
  badges:
    base:
      outline: M12 2H88Q98 2 98 12V88Q98 98 88 98H12Q2 98 2 88V12Q2 2 12 2Z
      picture: [9, 9, 82, 82]
    sub:
      outline: M50 0A50 50 0 0 1 50 100A50 50 0 0 1 50 0Z
      picture: [11.5, 11.5, 77, 77]
    stand-in:
      outline: >-
        M50 -3L61.3 8L76.5 4.1L80.8 19.2L95.9 23.5L92 38.7L103 50L92 61.3L95.9 76.5L80.8 80.8L76.5 95.9L61.3 92
        L50 103L38.7 92L23.5 95.9L19.2 80.8L4.1 76.5L8 61.3L-3 50L8 38.7L4.1 23.5L19.2 19.2L23.5 4.1L38.7 8Z
      picture: [15, 13, 70, 70]
    forest:
      outline: M41 5Q50 -9 59 5L101 82Q108 97 92 97H8Q-8 97 -1 82Z
      picture: [17, 22, 66, 68]
    town:
      outline: M45 2Q50 -2 55 2L92 30Q96 33 96 39V90Q96 97 89 97H11Q4 97 4 90V39Q4 33 8 30Z
      picture: [15, 19, 70, 70]
    harbour:
      outline: M11 2H89Q96 2 96 9V54C96 82 72 96 50 102C28 96 4 82 4 54V9Q4 2 11 2Z
      picture: [16, 10, 68, 68]
  document: {accent: "#b5352b", tint: "#fdf1dc", color: "#2e1c14", heading_font: rounded}
