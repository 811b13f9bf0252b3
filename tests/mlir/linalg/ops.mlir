// Each row, reversed, is weighted by position: 3 * 0 + 2 * 1 + 1 * 2, and 6 * 0 + 5 * 1 + 4 * 2.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xindex>
// expect: dense<[4, 13]> : tensor<2xindex>
// has: iterator_types = ["parallel", "reduction"]
func.func @main(%x: tensor<?x3xindex>) -> tensor<2xindex> {
  %zero = arith.constant 0 : index
  %empty = tensor.empty() : tensor<2xindex>
  %zeros = linalg.fill ins(%zero : index) outs(%empty : tensor<2xindex>) -> tensor<2xindex>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 2 - j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%x, %x : tensor<?x3xindex>, tensor<?x3xindex>) outs(%zeros : tensor<2xindex>) {
  ^bb0(%a: index, %unused: index, %sum: index):
    %j = linalg.index 1 : index
    %term = arith.muli %a, %j : index
    %more = arith.addi %sum, %term : index
    linalg.yield %more : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// -----
// The short form of a reduction puts the output first: 10 - 1 - 2 - 3.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// input: dense<[10, 20]> : tensor<2xi32>
// expect: dense<[4, 5]> : tensor<2xi32>
// expect: dense<[[[1, 1], [4, 4]], [[2, 2], [5, 5]], [[3, 3], [6, 6]]]> : tensor<3x2x2xi32>
// expect: dense<[true, true]> : tensor<2xi1>
// expect: dense<[100, 400]> : tensor<2xi32>
func.func @main(%x: tensor<2x3xi32>, %v: tensor<2xi32>) -> (tensor<2xi32>, tensor<3x2x2xi32>, tensor<2xi1>, tensor<2xi32>) {
  %rest = linalg.reduce { arith.subi } ins(%x : tensor<2x3xi32>) outs(%v : tensor<2xi32>) dimensions = [1]
  %wide = tensor.empty() : tensor<2x2x3xi32>
  %twice = linalg.broadcast ins(%x : tensor<2x3xi32>) outs(%wide : tensor<2x2x3xi32>) dimensions = [1]
  %tall = tensor.empty() : tensor<3x2x2xi32>
  %turned = linalg.transpose ins(%twice : tensor<2x2x3xi32>) outs(%tall : tensor<3x2x2xi32>) permutation = [2, 0, 1]
  %flags = tensor.empty() : tensor<2xi1>
  %less = linalg.map { arith.cmpi {predicate = 2 : i64} } ins(%rest, %v : tensor<2xi32>, tensor<2xi32>) outs(%flags : tensor<2xi1>)
  %squares = linalg.map ins(%v : tensor<2xi32>) outs(%v : tensor<2xi32>) (%a: i32) {
    %square = arith.muli %a, %a : i32
    linalg.yield %square : i32
  }
  return %rest, %turned, %less, %squares : tensor<2xi32>, tensor<3x2x2xi32>, tensor<2xi1>, tensor<2xi32>
}
// -----
// Inputs are widened before they are multiplied, and the output is added to.
// input: dense<[[-1, 100]]> : tensor<1x2xi8>
// input: dense<[[2], [100]]> : tensor<2x1xi8>
// expect: dense<9999> : tensor<1x1xi32>
// expect: dense<10511> : tensor<1x1xi32>
func.func @main(%a: tensor<1x2xi8>, %b: tensor<2x1xi8>) -> (tensor<1x1xi32>, tensor<1x1xi32>) {
  %one = arith.constant dense<1> : tensor<1x1xi32>
  %s = linalg.matmul ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%one : tensor<1x1xi32>) -> tensor<1x1xi32>
  %u = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%one : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %s, %u : tensor<1x1xi32>, tensor<1x1xi32>
}
// -----
// The windows are (1, 4) and (3, 6).
// input: dense<[[[1], [2], [3], [4], [5], [6]]]> : tensor<1x6x1xi32>
// expect: dense<[[[410], [630]]]> : tensor<1x2x1xi32>
// expect: dense<[[[4], [6]]]> : tensor<1x2x1xi32>
func.func @main(%x: tensor<1x6x1xi32>) -> (tensor<1x2x1xi32>, tensor<1x2x1xi32>) {
  %filter = arith.constant dense<[[[10]], [[100]]]> : tensor<2x1x1xi32>
  %window = tensor.empty() : tensor<2xi32>
  %zeros = arith.constant dense<0> : tensor<1x2x1xi32>
  %c = linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
      ins(%x, %filter : tensor<1x6x1xi32>, tensor<2x1x1xi32>) outs(%zeros : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  %p = linalg.pooling_nwc_max {dilations = dense<3> : vector<1xi64>, strides = dense<2> : vector<1xi64>}
      ins(%x, %window : tensor<1x6x1xi32>, tensor<2xi32>) outs(%zeros : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %c, %p : tensor<1x2x1xi32>, tensor<1x2x1xi32>
}
// -----
// A reduction of floats may be regrouped.
// latitude: strict
// input: dense<[16777216.0, 1.0, 1.0]> : tensor<3xf32>
// expect: dense<16777216.0> : tensor<f32>
// observed: dense<16777218.0> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<3xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf } ins(%x : tensor<3xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// -----
// input: dense<[200, 1]> : tensor<2xui8>
// expect: dense<[-56, 1]> : tensor<2xi8>
func.func @main(%x: tensor<2xui8>) -> tensor<2xi8> {
  %r = builtin.unrealized_conversion_cast %x : tensor<2xui8> to tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
// input: dense<1> : tensor<2xi32>
// error: reaches outside operand 0 at [1, 1]
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.conv_1d ins(%x, %x : tensor<2xi32>, tensor<2xi32>) outs(%x : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// error: operand 1 has the shape [2, 3], which does not suit the others
func.func @main(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// -----
// An op on buffers has no result, and must stay all the same.
// pipeline: dce
// has: linalg.fill
func.func @main(%x: f32, %m: memref<2xf32>) {
  "linalg.fill"(%x, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }) : (f32, memref<2xf32>) -> ()
  return
}
// -----
// Outputs change together: three swaps leave them swapped.
// expect: dense<2> : tensor<i32>
// expect: dense<1> : tensor<i32>
func.func @main() -> (tensor<i32>, tensor<i32>) {
  %x = tensor.empty() : tensor<3xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %two = arith.constant dense<2> : tensor<i32>
  %r:2 = linalg.reduce ins(%x, %x : tensor<3xi32>, tensor<3xi32>) outs(%one, %two : tensor<i32>, tensor<i32>) dimensions = [0]
    (%a: i32, %b: i32, %first: i32, %second: i32) {
      linalg.yield %second, %first : i32, i32
    }
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}
// -----
// Each column of a softmax along dimension 0 sums to 1.
// input: dense<[[0.0, 5.0], [0.0, -200.0]]> : tensor<2x2xf32>
// expect: dense<[[0.5, 1.0], [0.5, 0.0]]> : tensor<2x2xf32>
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
