// input: dense<[(1.0, 0.0), (2.0, 1.0), (3.0, 0.0), (5.0, 0.0)]> : tensor<4xcomplex<f32>>
// expect: dense<[(11.0, 1.0), (-1.0, 3.0), (-3.0, -1.0), (-3.0, -3.0)]> : tensor<4xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %r = stablehlo.fft %a, type = FFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return %r : tensor<4xcomplex<f32>>
}
// -----
// input: dense<[(11.0, 1.0), (-1.0, 3.0), (-3.0, -1.0), (-3.0, -3.0)]> : tensor<4xcomplex<f32>>
// expect: dense<[(1.0, 0.0), (2.0, 1.0), (3.0, 0.0), (5.0, 0.0)]> : tensor<4xcomplex<f32>>
func.func @main(%a: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %r = stablehlo.fft %a, type = IFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return %r : tensor<4xcomplex<f32>>
}
// -----
// input: dense<[[1.0, 2.0, 3.0, 5.0], [0.0, 1.0, 0.0, 0.0]]> : tensor<2x4xf32>
// expect: dense<[[(12.0, 0.0), (-2.0, 2.0), (-4.0, 0.0)], [(10.0, 0.0), (-2.0, 4.0), (-2.0, 0.0)]]> : tensor<2x3xcomplex<f32>>
func.func @main(%a: tensor<2x4xf32>) -> tensor<2x3xcomplex<f32>> {
  %r = stablehlo.fft %a, type = RFFT, length = [2, 4] : (tensor<2x4xf32>) -> tensor<2x3xcomplex<f32>>
  return %r : tensor<2x3xcomplex<f32>>
}
// -----
// The imaginary parts that a real signal cannot give are ignored.
// input: dense<[(11.0, 7.0), (-2.0, 3.0), (-3.0, 9.0)]> : tensor<3xcomplex<f32>>
// expect: dense<[1.0, 2.0, 3.0, 5.0]> : tensor<4xf32>
// sharpness: 1
func.func @main(%a: tensor<3xcomplex<f32>>) -> tensor<4xf32> {
  %r = stablehlo.fft %a, type = IRFFT, length = [4] : (tensor<3xcomplex<f32>>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// NumPy's results for a prime length.
// input: dense<[1.0, 2.0, 4.0, 8.0, 16.0]> : tensor<5xf32>
// observed: dense<[(31.0, 0.0), (-3.145898, 15.665932), (-9.854102, 4.424768)]> : tensor<3xcomplex<f32>>
// verdict: agree
func.func @main(%a: tensor<5xf32>) -> tensor<3xcomplex<f32>> {
  %r = stablehlo.fft %a, type = RFFT, length = [5] : (tensor<5xf32>) -> tensor<3xcomplex<f32>>
  return %r : tensor<3xcomplex<f32>>
}
// -----
// input: dense<[1.0, 2.0, 4.0, 8.0, 16.0]> : tensor<5xf32>
// observed: dense<[(31.0, 0.0), (-3.145898, 15.665932), (-9.854102, 4.426)]> : tensor<3xcomplex<f32>>
// verdict: miscompile
func.func @main(%a: tensor<5xf32>) -> tensor<3xcomplex<f32>> {
  %r = stablehlo.fft %a, type = RFFT, length = [5] : (tensor<5xf32>) -> tensor<3xcomplex<f32>>
  return %r : tensor<3xcomplex<f32>>
}
// -----
// An infinity opens its own transform, and no other.
// input: dense<[[(1.0, 1.0), (0x7F800000, 0.0)], [(1.0, 1.0), (2.0, 3.0)]]> : tensor<2x2xcomplex<f32>>
// sharpness: 0.5
func.func @main(%a: tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>> {
  %r = stablehlo.fft %a, type = FFT, length = [2] : (tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>>
  return %r : tensor<2x2xcomplex<f32>>
}
// -----
// error: the operand must hold complex numbers
func.func @main(%a: tensor<4xf32>) -> tensor<4xcomplex<f32>> {
  %r = stablehlo.fft %a, type = FFT, length = [4] : (tensor<4xf32>) -> tensor<4xcomplex<f32>>
  return %r : tensor<4xcomplex<f32>>
}
// -----
// error: must end in [3]
func.func @main(%a: tensor<4xcomplex<f32>>) -> tensor<4xf32> {
  %r = stablehlo.fft %a, type = IRFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// error: from 1 to 3 entries
func.func @main(%a: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %r = stablehlo.fft %a, type = FFT, length = [4, 4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return %r : tensor<4xcomplex<f32>>
}
