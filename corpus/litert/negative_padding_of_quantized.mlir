// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<i8>
// input: dense<1> : tensor<2xi8>
// expect: dense<0> : tensor<2xi8>
// observed: dense<1> : tensor<2xi8>
// why: The padding is lost when the other end is cut by as much.
module {
  func.func @main(%arg0: tensor<!quant.uniform<i8:f32, 0.019020184874534607:51>>, %arg1: tensor<2x!quant.uniform<i8:f32, 0.019020184874534607:51>>) -> tensor<2x!quant.uniform<i8:f32, 0.019020184874534607:51>> {
    %0 = stablehlo.pad %arg1, %arg0, low = [2], high = [-2], interior = [0] : (tensor<2x!quant.uniform<i8:f32, 0.019020184874534607:51>>, tensor<!quant.uniform<i8:f32, 0.019020184874534607:51>>) -> tensor<2x!quant.uniform<i8:f32, 0.019020184874534607:51>>
    return %0 : tensor<2x!quant.uniform<i8:f32, 0.019020184874534607:51>>
  }
}
