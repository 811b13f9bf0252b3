// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0737418e+10]> : tensor<8xf32>
// expect: dense<[0, 0, 0, 0, 0, 0, 0, 2147483648]> : tensor<8xui32>
// observed: dense<0> : tensor<8xui32>
// why: A cast from f32 to i64 and then to ui32 is done as one, although the first fits and the second must wrap.
module attributes {onnx.opset = 16 : i64} {
  func.func @main(%arg0: tensor<8xf32>) -> tensor<8xui32> {
    %0 = "onnx.Cast"(%arg0) <{to = 7 : i64}> : (tensor<8xf32>) -> tensor<8xi64>
    %1 = "onnx.Cast"(%0) <{to = 12 : i64}> : (tensor<8xi64>) -> tensor<8xui32>
    return %1 : tensor<8xui32>
  }
}
