// Lanes past the end are padded, or are not written. A mask is in the tensor's order.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[5, 6, 0]> : vector<3xi32>
// expect: dense<[[1, 0], [2, 0], [0, 0]]> : vector<3x2xi32>
// expect: dense<[[2, 5], [2, 5]]> : vector<2x2xi32>
// expect: dense<5> : vector<i32>
// expect: dense<[[1, 5, 3], [4, 6, 6]]> : tensor<2x3xi32>
// expect: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// has: vector.transfer_read %arg0[%1, %1], %2 : tensor<?x3xi32>, vector<3xi32>
// has: {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (0, d0)>}
!t = tensor<?x3xi32>
func.func @main(%t: !t) -> (vector<3xi32>, vector<3x2xi32>, vector<2x2xi32>, vector<i32>, !t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %m = vector.constant_mask [1, 2] : vector<2x3xi1>
  %0 = vector.transfer_read %t[%c1, %c1], %pad : !t, vector<3xi32>
  %1 = vector.transfer_read %t[%c0, %c0], %pad, %m {permutation_map = affine_map<(i, j) -> (j, i)>} : !t, vector<3x2xi32>
  %2 = vector.transfer_read %t[%c0, %c1], %pad {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, i)>} : !t, vector<2x2xi32>
  %3 = vector.transfer_read %t[%c1, %c1], %pad : !t, vector<i32>
  %4 = vector.transfer_write %0, %t[%c0, %c1] {permutation_map = affine_map<(i, j) -> (i)>} : vector<3xi32>, !t
  return %0, %1, %2, %3, %4, %t : vector<3xi32>, vector<3x2xi32>, vector<2x2xi32>, vector<i32>, !t, !t
}

// -----
// input: dense<[1, 2]> : tensor<2xi32>
// input: 0 : index
// input: 0 : i32
// error: reaches [2], which is outside [2]
func.func @main(%t: tensor<?xi32>, %i: index, %pad: i32) -> vector<3xi32> {
  %0 = vector.transfer_read %t[%i], %pad {in_bounds = [true]} : tensor<?xi32>, vector<3xi32>
  return %0 : vector<3xi32>
}

// -----
// Only the vector's own dimensions are padded.
// input: dense<[[1, 2]]> : tensor<1x2xi32>
// input: 1 : index
// input: 0 : i32
// error: reaches [1, 1], which is outside [1, 2]
func.func @main(%t: tensor<1x2xi32>, %i: index, %pad: i32) -> vector<2xi32> {
  %0 = vector.transfer_read %t[%i, %i], %pad : tensor<1x2xi32>, vector<2xi32>
  return %0 : vector<2xi32>
}

// -----
// Through a strided view, and as the one element of a memref of vectors.
// input: dense<[7, 8, 9]> : vector<3xi32>
// expect: dense<[0, 7, 0, 8]> : vector<4xi32>
// expect: dense<[0, 7, 0, 8]> : vector<4xi32>
func.func @main(%v: vector<3xi32>) -> (vector<4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %zeros = arith.constant dense<0> : vector<4xi32>
  %b = memref.alloc() : memref<4xi32>
  vector.transfer_write %zeros, %b[%c0] : vector<4xi32>, memref<4xi32>
  %odd = memref.subview %b[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  vector.transfer_write %v, %odd[%c0] : vector<3xi32>, memref<2xi32, strided<[2], offset: 1>>
  %0 = vector.transfer_read %b[%c0], %pad : memref<4xi32>, vector<4xi32>
  %whole = vector.type_cast %b : memref<4xi32> to memref<vector<4xi32>>
  %1 = vector.transfer_read %whole[], %zeros : memref<vector<4xi32>>, vector<4xi32>
  return %0, %1 : vector<4xi32>, vector<4xi32>
}
