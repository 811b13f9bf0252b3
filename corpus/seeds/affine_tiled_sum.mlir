// The sizes of the tiles of 4 that cover a length add up to it.
// input: 10 : index
// expect: 10 : index
func.func @main(%length: index) -> index {
  %zero = arith.constant 0 : index
  %r = affine.for %i = 0 to %length step 4 iter_args(%sum = %zero) -> index {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%length]
    %more = arith.addi %sum, %size : index
    affine.yield %more : index
  }
  return %r : index
}
