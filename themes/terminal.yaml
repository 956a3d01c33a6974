# The terminal's own 16 colours. With `default` as its colour, the cursor is shown in reverse video.
version: 1
background: default
foreground: default
dim: default
border: bright_black
accent: cyan
good: green
bad: red
warn: yellow
keyword: magenta
object: bright_blue
cursor: default
link: default
bar: default
