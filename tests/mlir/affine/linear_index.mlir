// The outer bound may be left out, and the first digit may be negative.
// expect: -1 : index
// expect: 2 : index
// expect: 3 : index
// expect: -2 : index
// has: affine.delinearize_index %0 into (3, %1) : index, index, index
// has: affine.linearize_index disjoint [%2#0, %2#1, %2#2] by (3, %1) : index
func.func @main() -> (index, index, index, index) {
  %x = arith.constant -2 : index
  %n = arith.constant 5 : index
  %d:3 = affine.delinearize_index %x into (3, %n) : index, index, index
  %y = affine.linearize_index disjoint [%d#0, %d#1, %d#2] by (3, %n) : index
  return %d#0, %d#1, %d#2, %y : index, index, index, index
}

// -----
// As MLIR 19 writes it.
// input: 17
// input: 5
// expect: 3 : index
// expect: 2 : index
func.func @main(%x: index, %n: index) -> (index, index) {
  %d:2 = "affine.delinearize_index"(%x, %n, %n) : (index, index, index) -> (index, index)
  return %d#0, %d#1 : index, index
}

// -----
// input: 0
// error: basis that is not positive
func.func @main(%n: index) -> index {
  %d:2 = affine.delinearize_index %n into (%n) : index, index
  return %d#0 : index
}

// -----
// Past the outer bound, and past a bound that disjoint promises, anything will do.
// input: 20
// observed: 9 : index
// observed: 9 : index
// observed: 120 : index
// verdict: agree
// sharpness: 0.33
func.func @main(%x: index) -> (index, index, index) {
  %d:2 = affine.delinearize_index %x into (4, 5) : index, index
  %y = affine.linearize_index disjoint [%x, %x] by (5) : index
  %z = affine.linearize_index [%x, %x] by (5) : index
  return %d#0, %y, %z : index, index, index
}

// -----
// canonicalize gives an outer bound to an index that may be negative.
// input: -3
// observed: -1 : index
// verdict: agree
// sharpness: 1
func.func @main(%x: index) -> index {
  %d:2 = affine.delinearize_index %x into (12, 8) : index, index
  return %d#0 : index
}

// -----
// has: "affine.load"(%arg1, %0#0, %0#1)
func.func @main(%x: index, %m: memref<?x8xf32>) {
  %d:2 = affine.delinearize_index %x into (8) : index, index
  %0 = affine.load %m[%d#0, %d#1] : memref<?x8xf32>
  return
}

// -----
// error: has a basis of 3 for 1 indices
func.func @main(%x: index) {
  %0 = affine.linearize_index [%x] by (2, 3, 4) : index
  return
}
