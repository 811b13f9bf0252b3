// target: mlir-opt:func.func(tosa-infer-shapes)
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<2x1x1x3xi8>
// input: dense<0> : tensor<5x4x4x3xi8>
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1xi8>
// input: dense<0> : tensor<1xi8>
// expect: dense<0> : tensor<5x4x4x2xi32>
// why: The number of output channels is inferred from a bias of one element, which is broadcast.
module {
  func.func @main(%arg0: tensor<?x1x1x3xi8>, %arg1: tensor<?x?x4x3xi8>, %arg2: tensor<1xi32>, %arg3: tensor<1xi8>, %arg4: tensor<1xi8>) -> tensor<?x?x4x?xi32> {
    %0 = "tosa.conv2d"(%arg1, %arg0, %arg2, %arg3, %arg4) {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x4x3xi8>, tensor<?x1x1x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x?x4x?xi32>
    return %0 : tensor<?x?x4x?xi32>
  }
}
