// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[[1, 2, 3]], [[4, 5, 6]]]> : tensor<2x1x3xi32>
// expect: dense<[[[1, 1, 2]], [[4, 4, 5]]]> : tensor<2x1x3xi32>
// observed: dense<[[[1, 1, 1]], [[4, 4, 4]]]> : tensor<2x1x3xi32>
// why: A slice that is put back one place further on is copied in place, over what it has yet to read.
module {
  func.func @main(%arg0: tensor<2x1x3xi32>) -> tensor<2x1x3xi32> {
    %0 = tensor.extract_slice %arg0[0, 0, 0] [2, 1, 2] [1, 1, 1] : tensor<2x1x3xi32> to tensor<2x1x2xi32>
    %1 = tensor.insert_slice %0 into %arg0[0, 0, 1] [2, 1, 2] [1, 1, 1] : tensor<2x1x2xi32> into tensor<2x1x3xi32>
    return %1 : tensor<2x1x3xi32>
  }
}
