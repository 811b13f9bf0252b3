// The rows that misfold reads and prints, but does not run.
// has: linalg.winograd_filter_transform fmr(F_2_3) ins(%arg0 : tensor<1x3x3x1xf32>) outs(%arg1 : tensor<4x4x1x1xf32>)
// has: linalg.winograd_input_transform fmr(F_2_3) ins(%arg2 : tensor<1x4x4x1xf32>)
// has: linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x4x1x1x1x1xf32>)
func.func @main(%f: tensor<1x3x3x1xf32>, %g: tensor<4x4x1x1xf32>, %x: tensor<1x4x4x1xf32>, %t: tensor<4x4x1x1x1x1xf32>, %y: tensor<1x2x2x1xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<1x3x3x1xf32>) outs(%g : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<1x4x4x1xf32>) outs(%t : tensor<4x4x1x1x1x1xf32>) -> tensor<4x4x1x1x1x1xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x4x1x1x1x1xf32>) outs(%y : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return
}
