// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<2x2xi32>
// input: dense<0> : tensor<2xi32>
// expect: dense<0> : tensor<2xi32>
// observed: dense<0> : tensor<1xi32>
// why: A Scan whose body gives a constant has one element of it, not one for each trip.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<2x2xi32>, %arg1: tensor<2xi32>) -> tensor<2xi32> {
    %0:2 = "onnx.Scan"(%arg1, %arg0) <{num_scan_inputs = 1 : i64}> ({
    ^bb0(%arg2: tensor<2xi32>, %arg3: tensor<2xi32>):
      %1 = "onnx.Constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
      "onnx.Yield"(%arg2, %1) : (tensor<2xi32>, tensor<i32>) -> ()
    }) : (tensor<2xi32>, tensor<2x2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
    return %0#1 : tensor<2xi32>
  }
}
