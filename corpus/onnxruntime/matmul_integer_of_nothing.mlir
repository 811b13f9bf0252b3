// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// flaky: yes
// input: dense<1.0> : tensor<1x1x1xf32>
// input: dense<0.0> : tensor<1x1x1xf32>
// input: dense<> : tensor<0xui8>
// input: dense<> : tensor<0x1xui8>
// expect: dense<0> : tensor<1xi32>
// expect: dense<0.0> : tensor<1x1x1xf32>
// observed: dense<1065353216> : tensor<1xi32>
// observed: dense<0.0> : tensor<1x1x1xf32>
// why: With nothing to sum, MatMulInteger leaves its result unwritten.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<1x1x1xf32>, %arg2: tensor<0xui8>, %arg3: tensor<0x1xui8>) -> (tensor<1xi32>, tensor<1x1x1xf32>) {
    %0 = "onnx.MatMulInteger"(%arg2, %arg3) : (tensor<0xui8>, tensor<0x1xui8>) -> tensor<1xi32>
    %1 = "onnx.GlobalAveragePool"(%arg0) : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %2 = "onnx.MatMul"(%1, %arg1) : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    return %0, %2 : tensor<1xi32>, tensor<1x1x1xf32>
  }
}
