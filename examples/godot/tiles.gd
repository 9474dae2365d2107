@tool
extends TileMapLayer
## Fills the tile map from a drawing: # is a block, and < and > are slopes that rise to the right and to the left.

const DRAWING: Array[String] = [
	"                  ##                ",
	"                                    ",
	"                                    ",
	"                                    ",
	"               <#####>              ",
	"      <###>   <#######>     <#>     ",
	" ################################## ",
	" ################################## ",
]
const TOP_ROW := 8


func _ready() -> void:
	for y in DRAWING.size():
		for x in DRAWING[y].length():
			var tile := "#<>".find(DRAWING[y][x])
			if tile >= 0:
				set_cell(Vector2i(x, TOP_ROW + y), 0, Vector2i(tile, 0))
