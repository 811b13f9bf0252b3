// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<127> : tensor<1x1xi8>
// input: dense<-59> : tensor<1x1xi8>
// expect: dense<-128> : tensor<1x1xi8>
// observed: dense<122> : tensor<1x1xi8>
// why: The rescaled sum overflows, so a result that should saturate at the bottom lands at the top.
module {
  func.func @main(%arg0: tensor<1x1x!quant.uniform<i8:f32, 136591.015625>>, %arg1: tensor<1x1x!quant.uniform<i8<-127:127>:f32, 0.051235415041446686>>) -> tensor<1x1x!quant.uniform<i8:f32, 0.024037597700953484:-128>> {
    %0 = "tfl.no_value"() : () -> none
    %1 = "tfl.fully_connected"(%arg0, %arg1, %0) <{fused_activation_function = "RELU6"}> : (tensor<1x1x!quant.uniform<i8:f32, 136591.015625>>, tensor<1x1x!quant.uniform<i8<-127:127>:f32, 0.051235415041446686>>, none) -> tensor<1x1x!quant.uniform<i8:f32, 0.024037597700953484:-128>>
    return %1 : tensor<1x1x!quant.uniform<i8:f32, 0.024037597700953484:-128>>
  }
}
