// A prefix sum, by a loop whose body is written in its region.
// input: dense<[3, 1, 4, 1, 5]> : tensor<5xi32>
// expect: dense<[3, 4, 8, 9, 14]> : tensor<5xi32>
func.func @main(%x: tensor<5xi32>) -> tensor<5xi32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %five = stablehlo.constant dense<5> : tensor<i32>
  %r:2 = stablehlo.while(%i = %one, %sums = %x) : tensor<i32>, tensor<5xi32>
  cond {
    %more = stablehlo.compare LT, %i, %five : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %back = stablehlo.subtract %i, %one : tensor<i32>
    %before = stablehlo.dynamic_slice %sums, %back, sizes = [1] : (tensor<5xi32>, tensor<i32>) -> tensor<1xi32>
    %here = stablehlo.dynamic_slice %sums, %i, sizes = [1] : (tensor<5xi32>, tensor<i32>) -> tensor<1xi32>
    %sum = stablehlo.add %before, %here : tensor<1xi32>
    %updated = stablehlo.dynamic_update_slice %sums, %sum, %i : (tensor<5xi32>, tensor<1xi32>, tensor<i32>) -> tensor<5xi32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %updated : tensor<i32>, tensor<5xi32>
  }
  return %r#1 : tensor<5xi32>
}
