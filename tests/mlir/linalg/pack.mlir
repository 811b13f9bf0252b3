// input: [[1, 2, 3], [4, 5, 6]]
// input: 0 : i32
// expect: [[[[1], [2]], [[4], [5]]], [[[3], [0]], [[6], [0]]]]
// expect: [[1, 2, 3], [4, 5, 6]]
// has: linalg.pack %arg0 padding_value(%arg1 : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 1] into %0 : tensor<2x3xi32> -> tensor<2x2x2x1xi32>
!plain = tensor<2x3xi32>
!packed = tensor<2x2x2x1xi32>
func.func @main(%x: !plain, %pad: i32) -> (!packed, !plain) {
  %e = tensor.empty() : !packed
  %0 = linalg.pack %x padding_value(%pad : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 1] into %e : !plain -> !packed
  %f = tensor.empty() : !plain
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 1] into %f : !packed -> !plain
  return %0, %1 : !packed, !plain
}

// -----
// Up to MLIR 20. A tile may be dynamic.
// input: [1, 2, 3, 4]
// input: 2 : index
// expect: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// expect: [1, 2, 3]
func.func @main(%x: tensor<4xi32>, %n: index) -> (tensor<?x?xi32>, tensor<3xi32>) {
  %e = tensor.empty(%n, %n) : tensor<?x?xi32>
  %0 = tensor.pack %x inner_dims_pos = [0] inner_tiles = [%n] into %e : tensor<4xi32> -> tensor<?x?xi32>
  %f = tensor.empty() : tensor<3xi32>
  %1 = tensor.unpack %0 inner_dims_pos = [0] inner_tiles = [%n] into %f : tensor<?x?xi32> -> tensor<3xi32>
  return %0, %1 : tensor<?x?xi32>, tensor<3xi32>
}

// -----
// input: dense<[1, 2, 3]> : tensor<3xi32>
// error: cannot fill [2, 2] with tiles [2] of [3]
func.func @main(%x: tensor<?xi32>) -> tensor<2x2xi32> {
  %e = tensor.empty() : tensor<2x2xi32>
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<?xi32> -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// error: the tiles of tensor<5xi32> do not fit tensor<2x2xi32>
func.func @main(%x: tensor<5xi32>, %e: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<5xi32> -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----
// Folds infer one operand's sizes from the other's, so rows to spare settle nothing.
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// observed: dense<[1, 2]> : tensor<2xi32>
// verdict: inconclusive
func.func @main(%x: tensor<?x2xi32>) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<?x2xi32> -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
