// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %r = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = stablehlo.reverse %a, dims = [1] : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<[[1, 2]]> : tensor<1x2xi32>
// expect: dense<[[1, 1, 1], [2, 2, 2]]> : tensor<2x3xi32>
func.func @main(%a: tensor<1x2xi32>) -> tensor<2x3xi32> {
  %r = stablehlo.broadcast_in_dim %a, dims = [1, 0] : (tensor<1x2xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: dense<[[4, 6]]> : tensor<1x2xi32>
func.func @main(%a: tensor<2x3xi32>) -> tensor<1x2xi32> {
  %r = stablehlo.slice %a [1:2, 0:3:2] : (tensor<2x3xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<> : tensor<2x0xi32>
// expect: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2x0xi32>) -> tensor<2x3xi32> {
  %r = stablehlo.concatenate %a, %b, dim = 1 : (tensor<2x3xi32>, tensor<2x0xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<7> : tensor<i32>
// expect: dense<[7, 20, 7, 30, 7, 40, 7]> : tensor<7xi32>
func.func @main(%a: tensor<4xi32>, %b: tensor<i32>) -> tensor<7xi32> {
  %r = stablehlo.pad %a, %b, low = [-1], high = [1], interior = [1] : (tensor<4xi32>, tensor<i32>) -> tensor<7xi32>
  return %r : tensor<7xi32>
}

// -----

// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<7> : tensor<i32>
// expect: dense<[7]> : tensor<1xi32>
func.func @main(%a: tensor<4xi32>, %b: tensor<i32>) -> tensor<1xi32> {
  %r = stablehlo.pad %a, %b, low = [2], high = [-5], interior = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// An unsigned start is large, not negative.
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<255> : tensor<ui8>
// expect: dense<[30, 40]> : tensor<2xi32>
func.func @main(%a: tensor<4xi32>, %b: tensor<ui8>) -> tensor<2xi32> {
  %r = stablehlo.dynamic_slice %a, %b, sizes = [2] : (tensor<4xi32>, tensor<ui8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<[1, 2]> : tensor<2xi32>
// input: dense<-3> : tensor<i32>
// expect: dense<[1, 2, 30, 40]> : tensor<4xi32>
func.func @main(%a: tensor<4xi32>, %b: tensor<2xi32>, %c: tensor<i32>) -> tensor<4xi32> {
  %r = stablehlo.dynamic_update_slice %a, %b, %c : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// A gather clamps each window.
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<[[9], [-1], [1]]> : tensor<3x1xi32>
// expect: dense<[[30, 40], [10, 20], [20, 30]]> : tensor<3x2xi32>
func.func @main(%a: tensor<4xi32>, %b: tensor<3x1xi32>) -> tensor<3x2xi32> {
  %r = "stablehlo.gather"(%a, %b) {dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>} : (tensor<4xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[2, 0]> : tensor<2xi32>
// expect: dense<[3, 4]> : tensor<2xi32>
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = "stablehlo.gather"(%a, %b) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// A scatter skips each element that is out of range.
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<[[3], [-1]]> : tensor<2x1xi32>
// input: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
// expect: dense<[14, 20, 30, 41]> : tensor<4xi32>
// sharpness: 1
func.func @main(%a: tensor<4xi32>, %b: tensor<2x1xi32>, %c: tensor<2x2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<2x1xi32>, tensor<2x2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<[1, 1]> : tensor<2xi32>
// input: dense<[7, 9]> : tensor<2xi32>
// expect: dense<[10, 36, 30, 40]> : tensor<4xi32>
// sharpness: 1
func.func @main(%a: tensor<4xi32>, %b: tensor<2xi32>, %c: tensor<2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// Either update may land last,
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<[1, 1]> : tensor<2xi32>
// input: dense<[7, 9]> : tensor<2xi32>
// observed: dense<[10, 7, 30, 40]> : tensor<4xi32>
// verdict: agree
func.func @main(%a: tensor<4xi32>, %b: tensor<2xi32>, %c: tensor<2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    stablehlo.return %y : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// but one must.
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<[1, 1]> : tensor<2xi32>
// input: dense<[7, 9]> : tensor<2xi32>
// observed: dense<[10, 20, 30, 40]> : tensor<4xi32>
// verdict: miscompile
func.func @main(%a: tensor<4xi32>, %b: tensor<2xi32>, %c: tensor<2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    stablehlo.return %y : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// A broken promise is undefined behaviour.
// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<[1, 1]> : tensor<2xi32>
// input: dense<[7, 9]> : tensor<2xi32>
// observed: dense<0> : tensor<4xi32>
// verdict: inconclusive
func.func @main(%a: tensor<4xi32>, %b: tensor<2xi32>, %c: tensor<2xi32>) -> tensor<4xi32> {
  %r = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %z : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true} : (tensor<4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// error: start <= limit <= size
func.func @main(%a: tensor<4xi32>) -> tensor<5xi32> {
  %r = stablehlo.slice %a [0:5] : (tensor<4xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// error: numbers of elements differ
func.func @main(%a: tensor<2x3xi32>) -> tensor<5xi32> {
  %r = stablehlo.reshape %a : (tensor<2x3xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// -----

// input: dense<[10, 20, 30, 40]> : tensor<4xi32>
// input: dense<7> : tensor<i32>
// error: impossible shape
func.func @main(%a: tensor<4xi32>, %b: tensor<i32>) -> tensor<2xi32> {
  %r = stablehlo.pad %a, %b, low = [9223372036854775807], high = [9223372036854775807], interior = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
