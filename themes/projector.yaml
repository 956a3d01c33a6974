# Dark, bold text on white, with no pale shades: a projector washes those out.
version: 1
bold: true
background: "#ffffff"
foreground: "#000000"
dim: "#404040"
border: "#606060"
accent: "#0030c0"
good: "#006018"
bad: "#c00000"
warn: "#804000"
keyword: "#600090"
object: "#004868"
cursor: "#ffe45c"
link: "#fff3b0"
bar: "#dcdcdc"
