/** A fraction is an exact number, held in lowest terms. */
export class Fraction {
  /** @param {bigint} numerator */
  constructor(numerator, denominator = 1n) {
    const common = gcd(magnitude(numerator), magnitude(denominator));
    const divisor = denominator < 0n ? -common : common;
    this.numerator = numerator / divisor;
    this.denominator = denominator / divisor;
  }

  /** @param {string} text This is like "-1/20" or "8". */
  static of(text) {
    const [numerator, denominator = "1"] = text.split("/");
    return new Fraction(BigInt(numerator), BigInt(denominator));
  }

  /** @param {Fraction[]} fractions */
  static sum(fractions) {
    return fractions.reduce((total, each) => total.plus(each), ZERO);
  }

  get sign() {
    return Math.sign(Number(this.numerator));
  }

  /** @param {Fraction} other */
  plus(other) {
    return new Fraction(
      this.numerator * other.denominator + other.numerator * this.denominator,
      this.denominator * other.denominator,
    );
  }

  /** @param {Fraction} other */
  minus(other) {
    return this.plus(other.negated());
  }

  /** @param {Fraction} other */
  times(other) {
    return new Fraction(this.numerator * other.numerator, this.denominator * other.denominator);
  }

  /** @param {Fraction} other */
  over(other) {
    return new Fraction(this.numerator * other.denominator, this.denominator * other.numerator);
  }

  /** @param {Fraction} other */
  equals(other) {
    return this.numerator === other.numerator && this.denominator === other.denominator;
  }

  negated() {
    return new Fraction(-this.numerator, this.denominator);
  }

  /** Return the square root, to more places than a float holds. */
  root() {
    const scale = 10n ** BigInt(FLOAT_PLACES);
    const square = (this.numerator * scale * scale) / this.denominator;
    // Newton's method falls to the root from any start above it.
    let root = square;
    while (root * root > square) root = (root + square / root) / 2n;
    return new Fraction(root, scale);
  }

  /**
   * Return a decimal with this many places. Halves go away from zero, as in printed tables.
   * @param {number} places
   */
  rounded(places) {
    const doubled = (2n * magnitude(this.numerator) * 10n ** BigInt(places)) / this.denominator;
    const digits = String((doubled + 1n) / 2n).padStart(places + 1, "0");
    const decimal = places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
    return this.sign < 0 ? `-${decimal}` : decimal;
  }

  toNumber() {
    return Number(this.rounded(FLOAT_PLACES));
  }

  toString() {
    return this.denominator === 1n ? `${this.numerator}` : `${this.numerator}/${this.denominator}`;
  }
}

/** This is enough for every digit of a float, even for the rarest coup of the largest shoe. */
const FLOAT_PLACES = 100;

export const ZERO = new Fraction(0n);
export const ONE = new Fraction(1n);
export const HUNDRED = new Fraction(100n);

/**
 * @param {bigint} one
 * @param {bigint} other
 * @returns {bigint}
 */
function gcd(one, other) {
  return other ? gcd(other, one % other) : one;
}

/** @param {bigint} whole */
function magnitude(whole) {
  return whole < 0n ? -whole : whole;
}
