// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0> : tensor<i64>
// input: dense<63> : tensor<i8>
// input: dense<1.0> : tensor<f32>
// input: dense<-101> : tensor<i8>
// expect: dense<-1> : tensor<1x1xi8>
// observed: dense<-2> : tensor<1x1xi8>
// why: The quotient of 8-bit integers is rounded to nearest, not truncated.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<i64>, %arg2: tensor<i8>, %arg3: tensor<f32>, %arg4: tensor<i8>) -> tensor<1x1xi8> {
    %0 = "onnx.Trilu"(%arg0, %arg1) : (tensor<1x1xf32>, tensor<i64>) -> tensor<1x1xf32>
    %1 = "onnx.QuantizeLinear"(%0, %arg3, %arg4) : (tensor<1x1xf32>, tensor<f32>, tensor<i8>) -> tensor<1x1xi8>
    %2 = "onnx.Div"(%1, %arg2) : (tensor<1x1xi8>, tensor<i8>) -> tensor<1x1xi8>
    return %2 : tensor<1x1xi8>
  }
}
