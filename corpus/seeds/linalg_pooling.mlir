// Max pooling with a window of 2 and a stride of 2.
// input: dense<[1, -7, -2, 0, 4, 9]> : tensor<6xi32>
// expect: dense<[1, 0, 9]> : tensor<3xi32>
func.func @main(%x: tensor<6xi32>) -> tensor<3xi32> {
  %least = arith.constant dense<-2147483648> : tensor<3xi32>
  %window = arith.constant dense<0> : tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (2 * i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%x, %window : tensor<6xi32>, tensor<2xi32>) outs(%least : tensor<3xi32>) {
  ^bb0(%element: i32, %unused: i32, %most: i32):
    %more = arith.maxsi %most, %element : i32
    linalg.yield %more : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
