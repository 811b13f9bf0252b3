// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: crash
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// why: A slice that is put back one place further on becomes a copy between ranges that overlap, which the runtime refuses.
// origin: The case was written from the error that a hunt met.
module {
  func.func @main(%arg0: tensor<4xi32>) -> tensor<4xi32> {
    %0 = arith.addi %arg0, %arg0 : tensor<4xi32>
    %1 = tensor.extract_slice %0[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
    %2 = tensor.insert_slice %1 into %0[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
    return %2 : tensor<4xi32>
  }
}
