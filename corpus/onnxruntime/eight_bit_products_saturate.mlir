// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[[0, 0, 0], [0, 0, 0], [0, -128, 20], [0, 127, 127]]> : tensor<4x3xi8>
// input: dense<[[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 255, 255], [0, 0, 0, 0]]> : tensor<4x4xui8>
// expect: dense<[[0, 0, 0], [0, 0, 0], [0, -255, 37485], [0, 0, 0]]> : tensor<4x3xi32>
// observed: dense<[[0, 0, 0], [0, 0, 0], [0, -255, 32767], [0, 0, 0]]> : tensor<4x3xi32>
// flaky: yes
// why: Without VNNI, pairs of 8-bit products are added in 16 bits, and saturate. A processor that has it does not show this.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<4x3xi8>, %arg1: tensor<4x4xui8>) -> tensor<4x3xi32> {
    %0 = "onnx.MatMulInteger"(%arg1, %arg0) : (tensor<4x4xui8>, tensor<4x3xi8>) -> tensor<4x3xi32>
    return %0 : tensor<4x3xi32>
  }
}
