// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x2xf32>
// input: dense<1.0> : tensor<1xf32>
// expect: dense<0.642015> : tensor<1xf32>
// observed: dense<0.7615942> : tensor<1xf32>
// why: A Scan along its second axis whose body gives a constant output makes one trip of two.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x2xf32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
    %0:2 = "onnx.Scan"(%arg1, %arg0) <{num_scan_inputs = 1 : i64, scan_input_axes = array<i64: 1>}> ({
    ^bb0(%arg2: tensor<1xf32>, %arg3: tensor<1xf32>):
      %1 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
      %2 = "onnx.Tanh"(%arg2) : (tensor<1xf32>) -> tensor<1xf32>
      "onnx.Yield"(%2, %1) : (tensor<1xf32>, tensor<1xf32>) -> ()
    }) : (tensor<1xf32>, tensor<1x2xf32>) -> (tensor<1xf32>, tensor<2x1xf32>)
    return %0#0 : tensor<1xf32>
  }
}
