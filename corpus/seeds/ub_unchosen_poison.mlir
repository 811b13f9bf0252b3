// Poison does no harm on the side that a select does not take.
// input: 5 : i16
// expect: 25 : i16
func.func @main(%x: i16) -> i16 {
  %zero = arith.constant 0 : i16
  %poison = ub.poison : i16
  %square = arith.muli %x, %x overflow<nsw> : i16
  %positive = arith.cmpi sgt, %x, %zero : i16
  %r = arith.select %positive, %square, %poison : i16
  return %r : i16
}
