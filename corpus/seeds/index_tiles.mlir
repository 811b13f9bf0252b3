// How many tiles of 8 cover a length, and how much of the last is used.
// input: 21 : index
// expect: 3 : index
// expect: 5 : i32
func.func @main(%length: index) -> (index, i32) {
  %one = index.constant 1
  %tile = index.constant 8
  %tiles = index.ceildivu %length, %tile
  %whole = index.sub %tiles, %one
  %covered = index.mul %whole, %tile
  %rest = index.sub %length, %covered
  %used = index.castu %rest : index to i32
  return %tiles, %used : index, i32
}
