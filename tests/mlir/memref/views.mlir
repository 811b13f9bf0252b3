// A store through a strided, rank-reduced subview of a subview shows in the whole.
// input: [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]
// input: 1 : index
// expect: dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 99]]> : tensor<3x4xi32>
// expect: dense<[9, 99]> : tensor<2xi32>
!rows = memref<2x4xi32, strided<[4, 1], offset: ?>>
!row = memref<2xi32, strided<[2], offset: ?>>
func.func @main(%m: memref<3x4xi32>, %i: index) -> (memref<3x4xi32>, !row) {
  %v = arith.constant 99 : i32
  %rows = memref.subview %m[%i, 0] [2, 4] [1, 1] : memref<3x4xi32> to !rows
  %row = memref.subview %rows[1, 1] [1, 2] [1, 2] : !rows to !row
  memref.store %v, %row[%i] : !row
  return %m, %row : memref<3x4xi32>, !row
}

// -----
// input: [[0, 1, 2], [3, 4, 5]]
// expect: dense<[[0, 3], [1, 4], [2, 5]]> : tensor<3x2xi32>
// expect: dense<[[0, 1], [2, 3], [4, 5]]> : tensor<3x2xi32>
// expect: dense<[5, 3, 1]> : tensor<3xi32>
// has: memref<3xi32, strided<[-2], offset: 5>>
!turned = memref<3x2xi32, strided<[1, 3]>>
!back = memref<3xi32, strided<[-2], offset: 5>>
func.func @main(%m: memref<2x3xi32>) -> (!turned, memref<?x2xi32>, !back) {
  %c3 = arith.constant 3 : index
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi32> to !turned
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %vague = memref.cast %flat : memref<6xi32> to memref<?xi32>
  %e = memref.expand_shape %vague [[0, 1]] output_shape [%c3, 2] : memref<?xi32> into memref<?x2xi32>
  %r = memref.reinterpret_cast %t to offset: [5], sizes: [3], strides: [-2] : !turned to !back
  return %t, %e, %r : !turned, memref<?x2xi32>, !back
}

// -----
// MLIR 16 leaves out the output shape.
// input: dense<[0, 1, 2, 3]> : tensor<4xi8>
// expect: dense<[[0, 1], [2, 3]]> : tensor<2x2xi8>
func.func @main(%m: memref<?xi8>) -> memref<?x2xi8> {
  %e = memref.expand_shape %m [[0, 1]] : memref<?xi8> into memref<?x2xi8>
  return %e : memref<?x2xi8>
}

// -----
// An argument is laid out as its type says, here by an affine map.
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// expect: 7 : index
// expect: 2 : index
// expect: 10 : index
// expect: 3 : i32
!m = memref<2x?xi32, affine_map<(i, j) -> (i * 10 + j + 7)>>
func.func @main(%m: !m) -> (index, index, index, i32) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : !m -> memref<i32>, index, index, index, index, index
  %one = memref.reinterpret_cast %base to offset: [17], sizes: [], strides: [] : memref<i32> to memref<i32, strided<[], offset: 17>>
  %v = memref.load %one[] : memref<i32, strided<[], offset: 17>>
  return %offset, %sizes#1, %strides#0, %v : index, index, index, i32
}

// -----
// A layout that tiles is only indexed.
// expect: 5 : i32
!m = memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
func.func @main() -> i32 {
  %five = arith.constant 5 : i32
  %m = memref.alloc() : !m
  affine.store %five, %m[6] : !m
  %v = affine.load %m[6] : !m
  return %v : i32
}

// -----
// Bytes are little-endian.
// input: [9, 9, 1, 2, 0, 0, 9, 9]
// expect: 513 : i32
// expect: dense<[9, 9, 1, 2, 0, 0, -1, -1]> : tensor<8xi8>
func.func @main(%bytes: memref<8xi8>) -> (i32, memref<8xi8>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %ones = arith.constant -1 : i16
  %word = memref.view %bytes[%c2][] : memref<8xi8> to memref<i32>
  %halves = memref.view %bytes[%c4][%c2] : memref<8xi8> to memref<?xi16>
  affine.store %ones, %halves[1] : memref<?xi16>
  %v = memref.load %word[] : memref<i32>
  return %v, %bytes : i32, memref<8xi8>
}

// -----
// input: [1, 2, 3, 4, 5, 6]
// input: dense<[3, 2]> : tensor<2xindex>
// expect: 2 : index
// expect: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
func.func @main(%m: memref<6xi8>, %shape: memref<?xindex>) -> (index, memref<3x2xi8, 1>) {
  %any = memref.reshape %m(%shape) : (memref<6xi8>, memref<?xindex>) -> memref<*xi8>
  %rank = memref.rank %any : memref<*xi8>
  %fixed = memref.cast %any : memref<*xi8> to memref<3x2xi8>
  %aligned = memref.assume_alignment %fixed, 1 : memref<3x2xi8>
  %far = memref.memory_space_cast %aligned : memref<3x2xi8> to memref<3x2xi8, 1>
  return %rank, %far : index, memref<3x2xi8, 1>
}

// -----
// The dimensions of a vector follow the memref's own.
// input: [[1, 2], [3, 4], [5, 6]]
// expect: dense<[5, 6]> : vector<2xi32>
// expect: 1 : index
!tail = memref<2xvector<2xi32>, strided<[1], offset: 1>>
func.func @main(%m: memref<3xvector<2xi32>>) -> (vector<2xi32>, index) {
  %tail = memref.subview %m[1] [2] [1] : memref<3xvector<2xi32>> to !tail
  %v = affine.load %tail[1] : !tail
  %rank = memref.rank %tail : !tail
  return %v, %rank : vector<2xi32>, index
}

// -----
// A view out of bounds is harmless until it is used.
// input: [1, 2]
// input: 5 : index
// expect: 2 : index
func.func @main(%m: memref<2xi8>, %i: index) -> index {
  %c0 = arith.constant 0 : index
  %s = memref.subview %m[%i] [2] [1] : memref<2xi8> to memref<2xi8, strided<[1], offset: ?>>
  %n = memref.dim %s, %c0 : memref<2xi8, strided<[1], offset: ?>>
  return %n : index
}

// -----
// input: [1, 2]
// verdict: inconclusive
func.func @main(%m: memref<2xi8>) -> index {
  %p = memref.extract_aligned_pointer_as_index %m : memref<2xi8> -> index
  return %p : index
}

// -----
// error: attribute 'reassociation' must group the dimensions
func.func @main(%m: memref<2x3xi8>) {
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xi8> into memref<6xi8>
  return
}

// -----
// error: memref<2xi8, strided<[1], offset: 1>>
func.func @main(%m: memref<4xi8>) {
  %0 = memref.subview %m[1] [2] [1] : memref<4xi8> to memref<2xi8>
  return
}

// -----
// The identity and the memory space 0 are the same as none.
// has: (%arg0: memref<4xi8>)
func.func @main(%m: memref<4xi8, affine_map<(i) -> (i)>, 0>) {
  memref.dealloc %m : memref<4xi8>
  return
}
