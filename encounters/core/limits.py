"""The stated limits. Input past one of them is refused before any work is done."""

COMBATANTS = 1_000
STEPS = 20_000
DICE = 100
DIE_SIDES = 100
MAP_SIDE = 200
NUMBER = 9_999
LEVELS = 4
NAME = 60
LINE = 4_000
FILE_BYTES = 20_000_000
FIGHT_BYTES = 3_000_000
ROWS = 50_000
AREA = 30
# The rows and columns of a table of "what if".
CASES = 100
COLUMNS = 12
