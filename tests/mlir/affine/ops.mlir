// Division rounds down or up, not towards zero, and a remainder is never negative.
// input: -7 : index
// input: 3 : index
// expect: -3 : index
// expect: -2 : index
// expect: 2 : index
// expect: 12 : index
// expect: -7 : index
// expect: 4 : index
#both = affine_map<(i)[n] -> (i, n + 1)>
func.func @main(%x: index, %n: index) -> (index, index, index, index, index, index) {
  %floor = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%x)[%n]
  %ceil = affine.apply affine_map<(d0) -> (d0 ceildiv 3)>(%x)
  %mod = affine.apply affine_map<(d0) -> (d0 mod 3)>(%x)
  %mixed = affine.apply affine_map<(d0, d1) -> (d0 * -2 - (-d1 + 4) - 1)>(%x, %n)
  %least = affine.min #both(%x)[%n]
  %most = affine.max #both(%x)[%n]
  return %floor, %ceil, %mod, %mixed, %least, %most : index, index, index, index, index, index
}
// -----
// Of 3, 5, 7 and 9, the set holds 5 and 7.
// input: 10 : index
// expect: 22 : index
func.func @main(%n: index) -> index {
  %r = affine.for %i = max affine_map<()[s0] -> (s0 - 7, 1)>()[%n] to %n step 2 iter_args(%sum = %n) -> index {
    %term = affine.if affine_set<(d0) : (d0 >= 4, d0 <= 7, d0 mod 2 == 1)>(%i) -> index {
      %more = arith.addi %sum, %i : index
      affine.yield %more : index
    } else {
      affine.yield %sum : index
    }
    affine.yield %term : index
  }
  affine.for %i = 0 to 10 {
  }
  return %r : index
}
// -----
// MLIR 16's generic form.
// input: 4 : index
// expect: 10 : index
// has: affine.for %arg1 = 1 to %arg0
func.func @main(%n: index) -> index {
  %r = "affine.for"(%n, %n) ({
  ^bb0(%i: index, %sum: index):
    %more = arith.addi %sum, %i : index
    "affine.yield"(%more) : (index) -> ()
  }) {lower_bound = affine_map<() -> (1)>, step = 1 : index, upper_bound = affine_map<()[s0] -> (s0)>} : (index, index) -> index
  return %r : index
}
// -----
// input: 0 : index
// error: has a divisor that is not positive
func.func @main(%n: index) -> index {
  %r = affine.apply affine_map<()[s0] -> (4 mod s0)>()[%n]
  return %r : index
}
// -----
// error: expected a number, a dimension or a symbol
func.func @main(%n: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d1)>(%n)
  return %r : index
}
// -----
// input: dense<1.0> : tensor<f32>
// expect: 1.0 : f32
func.func @main(%m: memref<f32>) -> f32 {
  %r = affine.load %m[] : memref<f32>
  return %r : f32
}
