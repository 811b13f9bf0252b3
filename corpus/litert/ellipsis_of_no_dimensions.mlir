// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: miscompile
// input: dense<0> : tensor<1x1x4x1xi8>
// expect: dense<0> : tensor<1x1x1x1xi8>
// observed: dense<> : tensor<1x1x1x0xi8>
// why: The kernel misplaces the entries after an ellipsis that stands for no dimension.
module {
  func.func @main(%arg0: tensor<1x1x4x1x!quant.uniform<i8:f32, 0.008844627998769283:-15>>) -> tensor<1x1x1x1x!quant.uniform<i8:f32, 0.008844627998769283:-15>> {
    %0 = "tfl.pseudo_const"() <{value = dense<[0, 0, 0, 3, 0]> : tensor<5xi32>}> : () -> tensor<5xi32>
    %1 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, 4, 5]> : tensor<5xi32>}> : () -> tensor<5xi32>
    %2 = "tfl.strided_slice"(%arg0, %0, %1, %1) <{ellipsis_mask = 2 : i32}> : (tensor<1x1x4x1x!quant.uniform<i8:f32, 0.008844627998769283:-15>>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>) -> tensor<1x1x1x1x!quant.uniform<i8:f32, 0.008844627998769283:-15>>
    return %2 : tensor<1x1x1x1x!quant.uniform<i8:f32, 0.008844627998769283:-15>>
  }
}
