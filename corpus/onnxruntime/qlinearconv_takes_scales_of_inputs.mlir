// target: onnxruntime
// options: session.x64quantprecision=1
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<1> : tensor<2x2x1xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// input: dense<[1.0, 2.0]> : tensor<2xf32>
// expect: dense<-128.0> : tensor<1x2x1xf32>
// observed: dense<[[[-66.0], [-128.0]]]> : tensor<1x2x1xf32>
// why: The weights have a scale for each input channel, and the fused convolution applies them to its output channels.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<2x2x1xi8>, %arg1: tensor<f32>, %arg2: tensor<f32>, %arg3: tensor<2xf32>) -> tensor<1x2x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %1 = "onnx.Constant"() <{value = dense<[[[0], [-66]]]> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
    %2 = "onnx.DequantizeLinear"(%1, %arg2) : (tensor<1x2x1xi8>, tensor<f32>) -> tensor<1x2x1xf32>
    %3 = "onnx.DequantizeLinear"(%arg0, %arg3) : (tensor<2x2x1xi8>, tensor<2xf32>) -> tensor<2x2x1xf32>
    %4 = "onnx.Conv"(%2, %3) : (tensor<1x2x1xf32>, tensor<2x2x1xf32>) -> tensor<1x2x1xf32>
    %5 = "onnx.QuantizeLinear"(%4, %arg1, %0) : (tensor<1x2x1xf32>, tensor<f32>, tensor<i8>) -> tensor<1x2x1xi8>
    %6 = "onnx.DequantizeLinear"(%5, %arg1) : (tensor<1x2x1xi8>, tensor<f32>) -> tensor<1x2x1xf32>
    return %6 : tensor<1x2x1xf32>
  }
}
