// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[0, 0, 0, 0, 0], [0, 0, 0, 37, 251]]> : tensor<2x5xui8>
// input: dense<1> : tensor<5x5xi32>
// expect: dense<[[0, 0, 0, 0, 0], [288, 288, 288, 288, 288]]> : tensor<2x5xi32>
// observed: dense<[[0, 0, 0, 0, 0], [32, 32, 32, 32, 32]]> : tensor<2x5xi32>
// why: A product of ui8 and i32 takes the first as signed.
module {
  func.func @main(%arg0: tensor<2x5xui8>, %arg1: tensor<5x5xi32>) -> tensor<2x5xi32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x5xui8>, tensor<5x5xi32>) -> tensor<2x5xi32>
    return %0 : tensor<2x5xi32>
  }
}
