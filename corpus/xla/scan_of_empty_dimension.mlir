// target: xla
// versions: reproduces on jaxlib 0.12.2
// verdict: crash
// input: dense<> : tensor<0xi32>
// input: dense<0> : tensor<i32>
// reason: INVALID_ARGUMENT: during context [hlo verifier]: Slice dim size 1 greater than dynamic slice dimension: 0.  , for instruction %dynamic-slice = s32[1]{0} dynamic-slice(%get-tuple-element.5, %get-tuple-element.1), dynamic_slice_sizes={1}  Failed after scan_expander
// why: A scan of no steps is expanded to a loop that slices one element.
module {
  func.func @main(%arg0: tensor<0xi32>, %arg1: tensor<i32>) -> tensor<i32> {
    %0:2 = chlo.scan(%arg0) inits (%arg1) dimension=0 {
    ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
      %1 = stablehlo.constant dense<0> : tensor<i32>
      stablehlo.return %1, %1 : tensor<i32>, tensor<i32>
    } : (tensor<0xi32>, tensor<i32>) -> (tensor<0xi32>, tensor<i32>)
    return %0#1 : tensor<i32>
  }
}
