// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<-0.23960736> : tensor<f32>
// input: dense<-1.5621452> : tensor<f32>
// expect: dense<-0.12450105> : tensor<f32>
// observed: dense<-0.12450099> : tensor<f32>
// why: ONNX asks for C's fmod, which is exact. It is computed as x - trunc(x / y) * y.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = "onnx.Mod"(%arg1, %arg0) <{fmod = 1 : i64}> : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
