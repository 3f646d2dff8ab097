import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible'
import { fail } from '#messages'
import { minute, second } from '../durations.ts'

const duration = (10 * minute) / second

const accountKey = (address: string, username: string) => `${address} ${username}`

/** Limits failed sign-ins. Counting by address as well as by name means that a stranger cannot lock someone out. */
export class Throttle {
  private readonly byAccount = new RateLimiterMemory({ points: 10, duration })
  private readonly byAddress = new RateLimiterMemory({ points: 100, duration })

  /** The try is counted before it is made, so that sending many at once gains nothing. */
  async attempt<Result>(address: string, username: string, signIn: () => Promise<Result>): Promise<Result> {
    const account = accountKey(address, username)
    await Promise.all([this.byAddress.consume(address), this.byAccount.consume(account)]).catch(
      ({ msBeforeNext }: RateLimiterRes) => fail('account.tooManyTries', { minutes: Math.ceil(msBeforeNext / minute) }),
    )
    const result = await signIn()
    await Promise.all([this.byAddress.reward(address), this.forgive(address, username)])
    return result
  }

  forgive(address: string, username: string) {
    return this.byAccount.delete(accountKey(address, username))
  }
}
