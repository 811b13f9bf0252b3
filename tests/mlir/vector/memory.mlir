// A lane that is masked off may lie outside the memref.
// input: dense<[1, 2, 3, 4]> : vector<4xi32>
// input: dense<[true, false, true, false]> : vector<4xi1>
// expect: dense<[2, -1, 4, -1]> : vector<4xi32>
// expect: dense<[2, -1, 3, -1]> : vector<4xi32>
// expect: dense<[1, 1, 3, 3]> : vector<4xi32>
// expect: dense<[2, 3, 3, 3]> : vector<4xi32>
!v = vector<4xi32>
!b = memref<4xi32>
!m = vector<4xi1>
func.func @main(%v: !v, %m: !m) -> (!v, !v, !v, !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %other = arith.constant dense<-1> : !v
  %b = memref.alloc() : !b
  vector.store %v, %b[%c0] : !b, !v
  %0 = vector.maskedload %b[%c1], %m, %other : !b, !m, !v into !v
  %1 = vector.expandload %b[%c1], %m, %other : !b, !m, !v into !v
  vector.maskedstore %b[%c1], %m, %v : !b, !m, !v
  %2 = vector.load %b[%c0] : !b, !v
  vector.compressstore %b[%c0], %m, %1 : !b, !m, !v
  %3 = vector.load %b[%c0] : !b, !v
  return %0, %1, %2, %3 : !v, !v, !v, !v
}

// -----
// An offset may carry into the next row.
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// input: dense<[2, 99, 0]> : vector<3xindex>
// input: dense<[true, false, true]> : vector<3xi1>
// input: dense<[7, 8, 9]> : vector<3xi32>
// expect: dense<[4, 8, 2]> : vector<3xi32>
// expect: dense<[[1, 9], [3, 7]]> : tensor<2x2xi32>
!t = tensor<2x2xi32>
!v = vector<3xi32>
func.func @main(%t: !t, %at: vector<3xindex>, %m: vector<3xi1>, %v: !v) -> (!v, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.gather %t[%c0, %c1] [%at], %m, %v : !t, vector<3xindex>, vector<3xi1>, !v into !v
  %1 = vector.scatter %t[%c0, %c1] [%at], %m, %v : !t, vector<3xindex>, vector<3xi1>, !v -> !t
  return %0, %1 : !v, !t
}

// -----
// A load may reach outside its memref, and gives poison there.
// input: dense<[1, 2]> : vector<2xi32>
// observed: dense<[2, 77]> : vector<2xi32>
// verdict: agree
// sharpness: 0.5
func.func @main(%v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<2xi32>
  vector.store %v, %b[%c0] : memref<2xi32>, vector<2xi32>
  %0 = vector.load %b[%c1] : memref<2xi32>, vector<2xi32>
  return %0 : vector<2xi32>
}

// -----
// A store may not.
// input: dense<[1, 2]> : vector<2xi32>
// input: 1 : index
// error: has the lane [1] outside [2]
func.func @main(%v: vector<2xi32>, %i: index) {
  %b = memref.alloc() : memref<2xi32>
  vector.store %v, %b[%i] : memref<2xi32>, vector<2xi32>
  return
}

// -----
// input: dense<[1, 1]> : vector<2xi32>
// input: 0 : index
// error: writes to one place twice
func.func @main(%v: vector<2xi32>, %i: index) {
  %b = memref.alloc() : memref<2xi32>
  %m = vector.constant_mask [2] : vector<2xi1>
  vector.scatter %b[%i] [%v], %m, %v : memref<2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  return
}

// -----
// Releases differ on an offset that leaves its row, so such a case settles nothing.
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// observed: dense<0> : vector<1xi32>
// verdict: inconclusive
func.func @main(%t: tensor<2x2xi32>) -> vector<1xi32> {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<2> : vector<1xi32>
  %m = arith.constant dense<true> : vector<1xi1>
  %0 = vector.gather %t[%c0, %c0] [%at], %m, %at : tensor<2x2xi32>, vector<1xi32>, vector<1xi1>, vector<1xi32> into vector<1xi32>
  return %0 : vector<1xi32>
}

// -----
// MLIR lets a contraction list its accumulator's type too.
// input: dense<[2, 3]> : vector<2xi32>
// input: 1 : i32
// expect: 14 : i32
#each = affine_map<(k) -> (k)>
func.func @main(%v: vector<2xi32>, %a: i32) -> i32 {
  %0 = vector.contract {indexing_maps = [#each, #each, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
       %v, %v, %a : vector<2xi32>, vector<2xi32>, i32 into i32
  return %0 : i32
}
