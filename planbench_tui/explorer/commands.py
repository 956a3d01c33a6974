"""Every command of the explorer, in the order of the footer, the menus and the help.

A key means the same on every screen. A new command goes in a menu, and gets no key that acts at once.
"""

from planbench_tui.explorer.table import Command

ASK_MENU = Command("ask_menu", "The menu for asking a model", "Ask", "a")
EDIT_MENU = Command("edit_menu", "The menu for changing the prompt, the plan or the world", "Edit", "e")
VIEW_MENU = Command("view_menu", "The menu of what can be shown", "View", "v")
GO_MENU = Command("go_menu", "The menu of places to go", "Go", "g")
FILE_MENU = Command("file_menu", "The menu for opening, saving and exporting", "File", "f")
COMPANIONS_MENU = Command("companions_menu", "The menu of companion systems", "Companions", "5")
_ask, _edit, _view, _go, _file = ASK_MENU.entry, EDIT_MENU.entry, VIEW_MENU.entry, GO_MENU.entry, FILE_MENU.entry
_companion = COMPANIONS_MENU.entry

# What acts at once, the most useful first: the footer shows as many as fit.
RUN = _ask("r", "run", "Have the model answer", "Run", "r")
CHOOSE = Command("choose", "Open what is under the cursor", "Open", "enter")
BATCH = _ask("r", "batch", "Run the chosen model on this domain and task", "Batch", "r", "files")
REPLAY = _view("r", "replay", "Replay it as it streamed", "Replay", "r")
PREVIOUS_STEP = Command("previous_step", "One step back", "Step", "left")
NEXT_STEP = Command("next_step", "One step on", "Step", "right")
PREVIOUS_DRAFT = Command("previous_draft", "The draft before", "Draft", "left")
NEXT_DRAFT = Command("next_draft", "The next draft", "Draft", "right")
PREVIOUS_COLUMN = Command("previous_column", "The column before", "Column", "left")
NEXT_COLUMN = Command("next_column", "The next column", "Column", "right")
UNDO = _edit("u", "undo", "Take back the last move", "Undo", "left backspace")
HINT = _ask("h", "hint", "Point at a best move", "Hint", "h")
SWITCH = _edit("s", "switch", "Switch this bullet on or off", "On/off", "space")
COMPARE = _view("c", "compare", "Mark this one, or set it beside the marked one", "Compare", "space")
NEXT_MATCH = _go("n", "next_match", "The next match of the search", "Match", "n f3")
PREVIOUS_MATCH = _go("N", "previous_match", "The match before", "Match", "N shift+f3")
NEXT_DRAFTED = _go("n", "next_drafted", "The next draft in the reasoning", "Draft", "n")
PREVIOUS_DRAFTED = _go("N", "previous_drafted", "The draft before, in the reasoning", "Draft", "N")
NEXT_FINDING = _go("n", "next_finding", "Go to the next finding", "Finding", "n")
CAUSE = _go("n", "cause", "Go to the line to blame", "Cause", "n")
DIFFERENCE = _go("x", "difference", "Go to where the worlds part", "Difference", "x")
BEST = _go("x", "best", "Go to the end of the answer's path", "Answer", "x")
PLAY = _go("p", "play", "Solve this problem yourself", "Solve", "p")
BACK = Command("back", "Cancel, or go back", "Back", "escape")
FAULT = _go("x", "fault", "Go to the step that fails", "Fault", "x")
MODEL = _ask("m", "model", "Choose the model", "Model", "m")
DOMAIN = _go("d", "domain", "Choose the domain", "Domain", "d")
PREVIOUS_INSTANCE = _go("[", "previous_instance", "The instance before", "Instance", "[")
NEXT_INSTANCE = _go("]", "next_instance", "The next instance", "Instance", "]")
PREVIOUS_GROUP = _go("[", "previous_group", "The group before", "Group", "[")
NEXT_GROUP = _go("]", "next_group", "The next group", "Group", "]")
TASK = _go("t", "task", "Choose the task", "Task", "t")
NEXT_MISTAKE = _go("n", "next_mistake", "The next instance that was answered wrongly", "Mistake", "n")
PREVIOUS_MISTAKE = _go("N", "previous_mistake", "The one before", "Mistake", "N")
FILTER = _go("/", "filter", "Filter the list", "Filter", "/")
SEARCH_AGAIN = _ask("r", "search_again", "Search again", "Again", "r")
AUTOPLAY = _go("space", "autoplay", "Play the plan a step at a time, or pause it", "Play", "space")
NEXT_PANE = Command("next_pane", "Next pane or tab", "Pane", "tab")

VERSUS = _ask("2", "versus", "Ask a second model, and set both answers side by side", "Second model")
SEVERAL = _ask("n", "several", "Ask several times", "Several times")
SHRINK = _ask("k", "shrink", "Shrink it to the smallest problem that the model still fails", "Shrink", needs="files")
TRY_EDIT = _ask("t", "try_edit", "Try your edit on other instances, with it and without", "Try the edit", needs="files")
FOLLOW_UP = _ask("f", "follow_up", "Ask a follow-up", "Follow-up")
QUESTION = _ask("f", "question", "Ask a free question with a known answer", "Free question")
COMPLAIN = _ask("c", "complain", "Send the verifier's complaint back to the model", "Complain")
COMMENT = _ask("c", "comment", "Comment, and have the model rewrite", "Comment")
BRANCH = _ask("b", "branch", "Keep the plan up to this step, and have the model go on", "Branch")
REBUILD = _ask("b", "rebuild", "Have the model rebuild the rules from the preamble, and compare them", "Rebuild rules")
MODEL_WORDING = _ask(
    "w", "model_wording", "Have the model word the templates and names, and show its changes", "Wording", needs="files"
)
FINISH = _ask("p", "finish", "Have the planner finish the plan, or go back to the answer", "Planner finishes")
USE = _ask("u", "use", "Put this playbook before each task, or stop doing so", "Use playbook")
STRATEGY = _ask("s", "strategy", "Choose the strategy", "Strategy")
MODEL_SETTINGS = _ask(
    "o", "model_settings", "Set reasoning effort, system text, timeout and sampling", "Model's options", needs="models"
)

EDIT_PROMPT = _edit("p", "edit_prompt", "Edit the prompt, and ask on saving", "Prompt")
EDIT_SYSTEM = _edit("s", "edit_system", "Edit the system text, and ask on saving", "System text")
ORIGINAL_PROMPT = _edit("u", "original_prompt", "Undo your edits to the prompt and the system text", "Undo edits")
SAVE_VARIANT = _edit("k", "save_variant", "Keep your edit as a named variant", "Keep the edit", needs="files")
USE_VARIANT = _edit("l", "use_variant", "Load a saved variant, and ask with it", "Load a variant", needs="files")
EDIT = _edit("e", "edit", "Edit the plan in your editor, and have it judged", "In your editor")
EDIT_FILE = EDIT._replace(title="Edit the file at this line", needs="editor")
PASTE = _edit("v", "paste", "Paste an answer from elsewhere", "Paste an answer")
SETTLE = _edit(
    "r", "settle", "Settle what the answer says, where it is in doubt or misread", "Settle reading", needs="files"
)
UNSETTLE = _edit("R", "unsettle", "Undo the settled reading", "Unsettle", needs="files")
EDIT_COMPLAINT = _edit("c", "edit_complaint", "Edit the complaint, then send it", "Complaint")
TYPE_MOVE = _edit("t", "type_move", "Type a move, in words or PDDL", "Type a move")
REWORD = _edit("w", "reword", "Reword this sentence, and those after it", "Reword", needs="files")
SENTENCE = _edit("t", "sentence", "Type a sentence, and see how it is read", "Try a sentence")
CHOOSE_EVENT = _edit("n", "choose_event", "Choose an event, to strike at this step", "New event")
DRAW_EVENT = _edit("d", "draw_event", "Draw an event at random", "Random event")
TOGGLE_FACTS = _edit("f", "toggle_facts", "Make an event by toggling facts, at this step", "Toggle facts")
CHANGE_GOAL = _edit("g", "change_goal", "Have an event change the goal, at this step", "Change the goal")
WORD_EVENT = _edit("w", "word_event", "Tell the event in your own words", "Word the event")
STAR = _edit("*", "star", "Star this answer, or take its star off", "Star", needs="files")
NOTE = _edit("N", "note", "Attach a note to this answer", "Note", needs="files")
ACCEPT = _edit("a", "accept", "Accept the draft as it is", "Accept")
RESTART = _edit("r", "restart", "Start again", "Restart")
RESET = _edit("r", "reset", "Go back to the benchmark's own event", "Reset the event")
SEED = _edit("r", "seed", "Run it again with the next seed", "Next seed")
HIDE_RUN = _edit("h", "hide_run", "Hide this run from the leaderboard", "Hide", needs="files")
RENAME_RUN = _edit("r", "rename_run", "Rename this run", "Rename", needs="files")
BIN_RUN = _edit("b", "bin_run", "Move this run to the bin", "Bin", needs="files")
BRING_BACK = _edit("u", "bring_back", "Bring back a hidden or binned run", "Bring back", needs="files")

REASONING = _view("r", "reasoning", "Open the reasoning, or fold it away", "Reasoning")
SEARCH_ANSWER = _view("s", "search_answer", "Search the answer", "Search answer")
UNMASK = _view("u", "unmask", "Unmask a disguised domain, or mask it again", "Unmask")
PICTURE = _view("b", "picture", "Show the picture large, or shrink it again", "Big picture")
PLAN_WORDS = _view("w", "plan_words", "Show plans in words, or in PDDL", "Plans in words")
UNFOLD = _view("f", "unfold", "Show the facts that are folded away, or fold them again", "Folded facts")
ALL_MODELS = _view("a", "all_models", "List every attempt at this instance, and compare any two", "All attempts")
VAL = _view("v", "val", "Show VAL's own output", "VAL's output")
TREE = _view("t", "tree", "Open the search tree", "Search tree")
COUNTEREXAMPLE = _view(
    "c",
    "counterexample",
    "Show where the world that the model wrote in PDDL differs from the true one",
    "Model's world",
)
STUDENT_PLAN = _view("p", "student_plan", "Step through this student's plan, or see why there is none", "Plan")
SUPPOSE = _view("y", "suppose", "Step through the plan in a world whose rules would make it right", "World that fits")
FAILURES = _view("y", "failures", "Why it fails: the wrong answers by cause, kind of fault and length", "Why it fails")
RULES = _view("r", "rules", "Show the rules beside the preamble's words, or the templates again", "Rules")
WHOLE_PROMPT = _view("p", "whole_prompt", "Show the whole prompt, to read, copy or save", "Prompt")
INSTANCES = _view(
    "i", "instances", "Instances by models: which ones everybody fails, and plots of all models", "Instances"
)
OFFICIAL = _view("o", "official", "The official table, model by column", "Official table")
DISPUTED = _view("d", "disputed", "Only where we disagree with the published mark", "Disputed")
DOUBTFUL = _view("n", "doubtful", "Only the answers that the reader is not sure of", "In doubt")
SETTLED = _view("s", "settled", "Only the answers whose reading has been settled", "Settled")
VERDICT = _view("k", "verdict", "Filter by verdict or kind of failure", "Kind of failure")
ZOOM = _view("z", "zoom", "Zoom the pane, or zoom back out", "Zoom", "z")
SEARCH = _view("/", "search", "Search this pane", "Find", "ctrl+f /")
PALETTE = Command("palette", "Find a command", "Commands", "ctrl+p :")
MESSAGE = _view("m", "message", "Show the status message in full", "Whole message")

REAL_MISTAKE = _go("m", "real_mistake", "Open a published model's mistake", "Real mistake", needs="files")
GO_TO_STEP = _go("s", "go_to_step", "Go to a step by its number", "Step by number")
NEXT_DOUBT = _go("u", "next_doubt", "The next answer that the reader is unsure of", "Next doubt")
PREVIOUS_DOUBT = _go("U", "previous_doubt", "The doubtful answer before", "Doubt before")
STARRED = _go("*", "starred", "List the answers that you have starred", "Starred", needs="files")
LEAVE_DRAFT = _go("b", "leave_draft", "Go back from a draft to the answer's plan", "Leave the draft")
LIBRARY = _go("l", "library", "Browse the library", "Library")
NEXT_ROUND = _go("r", "next_round", "The round after", "Next round")
PREVIOUS_ROUND = _go("R", "previous_round", "The round before, in a conversation", "Round before")
NEXT_ATTEMPT = _go("a", "next_attempt", "Your attempt after this one", "Next attempt")
PREVIOUS_ATTEMPT = _go("A", "previous_attempt", "Your attempt before this one", "Attempt before")

EXPORT = _file(
    "e", "export", "Export this attempt: a handout, or a file for a colleague to open", "Export", needs="files"
)
EXPORT_EXAMPLE = _file(
    "x", "export_example", "Export a short example, in Markdown or LaTeX", "Short example", needs="files"
)
EXPORT_STARRED = _file(
    "X", "export_starred", "Export the starred answers as short examples", "Starred examples", needs="files"
)
COPY = _file("c", "copy", "Copy the pane's text", "Copy")
FETCH = _file("f", "fetch", "Fetch the official benchmark and its recorded answers", "Fetch PlanBench", needs="files")
IMPORT = _file("i", "import", "Import answers from a batch, Inspect, lm-eval or a table", "Import", needs="files")
OPEN_FILES = _file("p", "open_files", "Open a PDDL domain and problem of your own", "Open PDDL", needs="files")
OPEN = _file("o", "open", "Open a saved one", "Open")
STORY = _file("o", "story", "Choose a story, or type the path of one", "Open a story")
SAVE = _file("s", "save", "Save the scenario", "Save", needs="files")
KEEP = _file("s", "keep", "Add it to your store of examples", "Keep", needs="files")
INSPECT_FILES = _file("i", "inspect_files", "Show the opened files with their findings", "Findings", needs="files")
ADD_DOMAIN = _file("d", "add_domain", "Make the opened files a domain of your workspace", "Add domain", needs="files")
MAKE_DOMAIN = _file("d", "make_domain", "Make it a domain in the explorer", "Add domain", needs="files")
LINT_ALL = _file("l", "lint_all", "Check every instance, as 'lint' does", "Lint all")
RESCAN = _file("r", "rescan", "Look for new files", "Look again")
THEME = _file("t", "theme", "Choose the theme", "Theme")
HELP = Command("help", "Show the keys", "Help", "? f1")
QUIT = _file("q", "quit", "Quit", "Quit", "q ctrl+q")

SHOW_EXPLORE = Command("show_explore", "Explore screen", "Explore", "1")
SHOW_REPLAN = Command("show_replan", "Replan screen", "Replan", "2")
SHOW_TRANSLATE = Command("show_translate", "Translate screen", "Translate", "3")
SHOW_RESULTS = Command("show_results", "Results screen", "Results", "4")
SHOW_SESSIONS = Command("show_sessions", "Sessions screen", "Sessions", "6", needs="files")
SHOW_AUTHOR = _companion("s", "show_author", "Author screen: a model turns a story into PDDL", "Story to PDDL")
PLAYBOOK = _companion("p", "playbook", "Browse playbooks, and choose one", "Playbooks", needs="files")
SHOW_PUZZLES = _companion("l", "show_puzzles", "Logic puzzles, for reasoning and tree search", "Logic puzzles")
SHOW_BDI = _companion("b", "show_bdi", "BDI plans: a model writes an agent's plan library", "BDI plans")

DOWN = Command("down", "Move down", "Move", "down j")
UP = Command("up", "Move up", "Move", "up k")
PAGE_DOWN = Command("page_down", "A page down", "Page", "pagedown ctrl+d")
PAGE_UP = Command("page_up", "A page up", "Page", "pageup ctrl+u")
TOP = Command("top", "To the top", "Ends", "home")
BOTTOM = Command("bottom", "To the bottom", "Ends", "end")
PAN_LEFT = _view("<", "pan_left", "Scroll left", "Sideways", "shift+left")
PAN_RIGHT = _view(">", "pan_right", "Scroll right", "Sideways", "shift+right")
PREVIOUS_PANE = Command("previous_pane", "Previous pane or tab", "Pane", "shift+tab")

ALL = tuple(each for each in list(globals().values()) if isinstance(each, Command))
MENUS = ASK_MENU, EDIT_MENU, VIEW_MENU, GO_MENU, FILE_MENU
"""Those of the footer."""
SECTIONS = SHOW_EXPLORE, SHOW_REPLAN, SHOW_TRANSLATE, SHOW_RESULTS, COMPANIONS_MENU, SHOW_SESSIONS
"""The entries of the top bar."""
MOVING = DOWN, UP, PAGE_DOWN, PAGE_UP, TOP, BOTTOM, PAN_LEFT, PAN_RIGHT, PREVIOUS_PANE
"""They go without saying, so the footer has no room for them."""
