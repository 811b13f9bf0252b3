// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// input: dense<1.0> : tensor<1x1xf32>
// input: dense<1.0> : tensor<f32>
// expect: dense<false> : tensor<i1>
// expect: dense<1.0> : tensor<1x1xf32>
// observed: dense<false> : tensor<i1>
// observed: dense<0.0> : tensor<1x1xf32>
// why: A fused snippet gives a wrong value when a value inside it also feeds IsNaN. A processor with AVX-512 does not show this.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<1x1xf32>, %arg3: tensor<f32>) -> (tensor<i1>, tensor<1x1xf32>) {
    %0 = "onnx.Mul"(%arg1, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %1 = "onnx.Mul"(%arg2, %0) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    %2 = "onnx.IsNaN"(%0) : (tensor<f32>) -> tensor<i1>
    %3 = "onnx.Add"(%1, %arg0) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    return %2, %3 : tensor<i1>, tensor<1x1xf32>
  }
}
