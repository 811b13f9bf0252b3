// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<1x2xi32>
// input: dense<1> : tensor<1xi32>
// expect: dense<[2, 1]> : tensor<2xi64>
// observed: dense<1> : tensor<2xi64>
// why: A Scan along its second axis whose body gives a constant output makes one trip of two.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: tensor<1xi32>) -> tensor<2xi64> {
    %0:2 = "onnx.Scan"(%arg1, %arg0) <{num_scan_inputs = 1 : i64, scan_input_axes = array<i64: 1>}> ({
    ^bb0(%arg2: tensor<1xi32>, %arg3: tensor<1xi32>):
      %1 = "onnx.Constant"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
      "onnx.Yield"(%1, %1) : (tensor<1xi32>, tensor<1xi32>) -> ()
    }) : (tensor<1xi32>, tensor<1x2xi32>) -> (tensor<1xi32>, tensor<2x1xi32>)
    %2 = "onnx.Shape"(%0#1) : (tensor<2x1xi32>) -> tensor<2xi64>
    return %2 : tensor<2xi64>
  }
}
