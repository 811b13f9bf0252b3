// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<[[[1, 2]]]> : tensor<1x1x2xi16>
// expect: dense<-31943> : tensor<2x1xi16>
// observed: dense<[[-31943], [0]]> : tensor<2x1xi16>
// why: With 16-bit activations and 4-bit weights, the builtin kernel gets only the first row right.
module {
  func.func @main(%arg0: tensor<1x1x2x!quant.uniform<i16:f32, 21613.599609375>>) -> tensor<2x1x!quant.uniform<i16:f32, 3.130547338514589e-05>> {
    %0 = "tfl.no_value"() : () -> none
    %1 = "tfl.pseudo_qconst"() <{qtype = tensor<1x1x!quant.uniform<i4<-7:7>:f32, 0.9341239929199219>>, value = dense<-2> : tensor<1x1xi4>}> : () -> tensor<1x1x!quant.uniform<i4<-7:7>:f32, 0.9341239929199219>>
    %2 = "tfl.fully_connected"(%arg0, %1, %0) <{fused_activation_function = "RELU_N1_TO_1"}> : (tensor<1x1x2x!quant.uniform<i16:f32, 21613.599609375>>, tensor<1x1x!quant.uniform<i4<-7:7>:f32, 0.9341239929199219>>, none) -> tensor<2x1x!quant.uniform<i16:f32, 3.130547338514589e-05>>
    return %2 : tensor<2x1x!quant.uniform<i16:f32, 3.130547338514589e-05>>
  }
}
