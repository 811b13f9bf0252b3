// Row sums of a read that runs past the end, and so is padded.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
// expect: 21 : i32
func.func @main(%t: tensor<2x3xi32>) -> i32 {
  %first = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %zeros = arith.constant dense<0> : vector<2xi32>
  %rows = vector.transfer_read %t[%first, %first], %zero : tensor<2x3xi32>, vector<2x4xi32>
  %sums = vector.multi_reduction <add>, %rows, %zeros [1] : vector<2x4xi32> to vector<2xi32>
  %total = vector.reduction <add>, %sums : vector<2xi32> into i32
  return %total : i32
}
