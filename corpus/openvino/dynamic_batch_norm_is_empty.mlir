// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<false> : tensor<1x1xi1>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<1.0> : tensor<1xf32>
// expect: dense<0.0> : tensor<1x1xf32>
// expect: dense<0> : tensor<1x1xui8>
// observed: dense<> : tensor<0x0xf32>
// observed: dense<> : tensor<0x0xui8>
// why: With dynamic shapes, a BatchNormalization of a cast is empty when the model also quantises.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x1xi1>, %arg1: tensor<1xf32>, %arg2: tensor<1x1xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) -> (tensor<1x1xf32>, tensor<1x1xui8>) {
    %0 = "onnx.Cast"(%arg0) <{to = 1 : i64}> : (tensor<1x1xi1>) -> tensor<1x1xf32>
    %1 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = "onnx.BatchNormalization"(%0, %arg4, %arg1, %1, %arg3) : (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    %3 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %4 = "onnx.QuantizeLinear"(%arg2, %3) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xui8>
    return %2, %4 : tensor<1x1xf32>, tensor<1x1xui8>
  }
}
