// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[0, 0], [0, 0], [0, 0], [0, 213]]> : tensor<4x2xui8>
// input: dense<1> : tensor<2xi32>
// expect: dense<[0, 0, 0, 213]> : tensor<4xi32>
// observed: dense<[0, 0, 0, -43]> : tensor<4xi32>
// why: A product of ui8 with an i32 result takes its operands as signed.
module {
  func.func @main(%arg0: tensor<4x2xui8>, %arg1: tensor<2xi32>) -> tensor<4xi32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<4x2xui8>, tensor<2xi32>) -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
