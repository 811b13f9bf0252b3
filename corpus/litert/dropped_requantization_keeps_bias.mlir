// target: litert
// options: xnnpack,optimize
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<-128> : tensor<1x1xi8>
// input: dense<-127> : tensor<1x1xi8>
// input: dense<-2556> : tensor<1xi32>
// expect: dense<-43> : tensor<1x1xi8>
// observed: dense<-50> : tensor<1x1xi8>
// why: The converter drops a change of scale before a product, and the bias keeps the scale that it had for it.
module {
  func.func @main(%arg0: tensor<1x1x!quant.uniform<i8:f32, 1.250000e-01:-40>>, %arg1: tensor<1x1x!quant.uniform<i8<-127:127>:f32, 0.023255473002791405>>, %arg2: tensor<1x!quant.uniform<i32:f32, 0.0019563159439712763>>) -> tensor<1x1x!quant.uniform<i8:f32, 0.32297492027282715:-128>> {
    %0 = "tfl.dequantize"(%arg0) : (tensor<1x1x!quant.uniform<i8:f32, 1.250000e-01:-40>>) -> tensor<1x1xf32>
    %1 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %2 = tfl.pow(%0, %1) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    %3 = "tfl.quantize"(%2) <{qtype = tensor<1x1x!quant.uniform<i8:f32, 0.08412281423807144:3>>}> : (tensor<1x1xf32>) -> tensor<1x1x!quant.uniform<i8:f32, 0.08412281423807144:3>>
    %4 = "tfl.fully_connected"(%3, %arg1, %arg2) <{fused_activation_function = "RELU"}> : (tensor<1x1x!quant.uniform<i8:f32, 0.08412281423807144:3>>, tensor<1x1x!quant.uniform<i8<-127:127>:f32, 0.023255473002791405>>, tensor<1x!quant.uniform<i32:f32, 0.0019563159439712763>>) -> tensor<1x1x!quant.uniform<i8:f32, 0.32297492027282715:-128>>
    return %4 : tensor<1x1x!quant.uniform<i8:f32, 0.32297492027282715:-128>>
  }
}
