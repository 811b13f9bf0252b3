// 0x12345678 shifted left by 0, 4, 16 and 20, in halves. A shift by the width or more gives 0.
// input: dense<0x1234> : tensor<4xui16>
// input: dense<0x5678> : tensor<4xui16>
// input: dense<[0, 4, 16, 20]> : tensor<4xui16>
// expect: dense<[0x1234, 0x2345, 0x5678, 0x6780]> : tensor<4xui16>
// expect: dense<[0x5678, 0x6780, 0, 0]> : tensor<4xui16>
func.func @main(%high: tensor<4xui16>, %low: tensor<4xui16>, %n: tensor<4xui16>) -> (tensor<4xui16>, tensor<4xui16>) {
  %width = stablehlo.constant dense<16> : tensor<4xui16>
  %rest = stablehlo.subtract %width, %n : tensor<4xui16>
  %excess = stablehlo.subtract %n, %width : tensor<4xui16>
  %kept = stablehlo.shift_left %high, %n : tensor<4xui16>
  %carried = stablehlo.shift_right_logical %low, %rest : tensor<4xui16>
  %near = stablehlo.or %kept, %carried : tensor<4xui16>
  %far = stablehlo.shift_left %low, %excess : tensor<4xui16>
  %is_near = stablehlo.compare LT, %n, %width : (tensor<4xui16>, tensor<4xui16>) -> tensor<4xi1>
  %new_high = stablehlo.select %is_near, %near, %far : tensor<4xi1>, tensor<4xui16>
  %new_low = stablehlo.shift_left %low, %n : tensor<4xui16>
  return %new_high, %new_low : tensor<4xui16>, tensor<4xui16>
}
