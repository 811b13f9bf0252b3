// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<1> : tensor<2x2x1xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// input: dense<1.0> : tensor<2xf32>
// input: dense<[1, 2]> : tensor<2xui8>
// input: dense<0> : tensor<2x2x1xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// expect: dense<[[[-2], [-4]], [[-2], [-4]]]> : tensor<2x2x1xi8>
// observed: dense<-3> : tensor<2x2x1xi8>
// why: The weights' zero points are applied along the input channels, not the output channels.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<2x2x1xi8>, %arg1: tensor<f32>, %arg2: tensor<i8>, %arg3: tensor<2xf32>, %arg4: tensor<2xui8>, %arg5: tensor<2x2x1xui8>, %arg6: tensor<f32>, %arg7: tensor<i8>) -> tensor<2x2x1xi8> {
    %0 = "onnx.QLinearConv"(%arg0, %arg1, %arg2, %arg5, %arg3, %arg4, %arg6, %arg7) : (tensor<2x2x1xi8>, tensor<f32>, tensor<i8>, tensor<2x2x1xui8>, tensor<2xf32>, tensor<2xui8>, tensor<f32>, tensor<i8>) -> tensor<2x2x1xi8>
    return %0 : tensor<2x2x1xi8>
  }
}
