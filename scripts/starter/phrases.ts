/** Made-up messages to a shop's support chat. `{item}` and `{number}` are filled in. */

export const items = ["kettle", "desk lamp", "backpack", "rain jacket", "blender", "yoga mat", "tent", "keyboard"]

export interface Topic {
  readonly openings: ReadonlyArray<string>
  /** The assistant's replies that leave a question open. */
  readonly questions: ReadonlyArray<string>
  readonly closings: ReadonlyArray<string>
}

const lines = (text: string): ReadonlyArray<string> => text.split("|").map((line) => line.trim())

export const topics = {
  track_order: {
    openings: lines(`where is my order | has my {item} shipped yet | my parcel still hasn't arrived | when will the
      {item} arrive? | tracking hasn't moved since monday | can I get a tracking link | order {number} is late, where is it |
      it says delivered but there's no parcel | any update on the delivery? | still waiting for my {item} | is my order
      out for delivery today | how long until my parcel gets here | the tracking number doesn't work | has order {number}
      left the warehouse | delivery was due yesterday and nothing arrived | which courier has my parcel | ordered a {item}
      last week, has it shipped? | when is my delivery due | where's my {item} | my order is stuck in transit | hasnt
      arrived, been waiting 9 days | can you track order {number} for me | did the courier lose it? | is it coming
      before friday`),
    questions:
      lines(`I can track that parcel. What is the order number? | Shall I ask the courier where the parcel is? |
      Do you want the tracking link by email? | Is the parcel to track the one from Tuesday?`),
    closings: lines(`It is with the courier and due tomorrow. Anything else? | I've sent the link. Anything else?`),
  },
  refund: {
    openings: lines(`I want a refund | the {item} arrived broken, I want my money back | how do I return the {item} |
      can I send this back | you charged me twice | where is my refund | wrong size, I'd like to return it | I returned
      the {item} and got no money back | refund order {number} please | the {item} stopped working after two days | I need
      a return label | it's not what I ordered, sending it back | how long does a refund take | box was crushed and the
      {item} is broken | money back please, this is useless | I was charged too much for the {item} | do I pay for the
      return? | you sent the wrong {item} | still no refund on my card | I'd like to return order {number} | the {item}
      is faulty, can I get a refund | pls refund me | doesn't fit, can it go back | I'm not paying for a scratched {item}`),
    questions: lines(`Sorry about that. Which order is the refund for? | Shall I refund it to the card you paid with? |
      Do you want a return label by email? | Is the refund for the order from Tuesday?`),
    closings: lines(`The money will be back within five days. Anything else? | That's arranged. Anything else?`),
  },
  change_address: {
    openings: lines(`I need to change my address | I typed the wrong postcode | can you send the {item} to my office
      instead | I've moved house | wrong address on order {number} | please update my delivery address | the flat number
      is missing from the address | deliver it to my sister's place instead | it's going to my old address! | can I
      change where the {item} is sent | the street name is misspelt | new address for my order | send it to a pickup
      point instead | I won't be home, can it go to my office | the postcode on my order is wrong | we moved, how do I
      update the address | redirect my parcel please | I put the wrong house number | change the shipping address on
      {number} | you have my old address | could the {item} go to a different address | adress is wrong | ship it to work
      instead of home | can my neighbour take it?`),
    questions: lines(`I can change the address. What is the order number? | Shall I use the other address on your
      account? | Do you want the new address confirmed by email? | Is the new address for the order from Tuesday?`),
    closings: lines(`It will go there now. Anything else? | That's updated. Anything else?`),
  },
  cancel_order: {
    openings: lines(`cancel my order | I ordered the {item} by mistake | please cancel {number} | I changed my mind
      about the {item} | don't ship it, I don't want it any more | is it too late to cancel? | I ordered two by mistake,
      cancel one | stop my order | I no longer need the {item} | how do I cancel | found it cheaper, cancel please |
      take the {item} off my order | my kid ordered this, please stop it | cancel it before it ships | changed my mind,
      don't send it | I don't need order {number} any more | can I still cancel the {item} | placed that order by
      accident | too slow, just cancel it | I want to cancel what I ordered today | pls stop the order, I don't want it |
      cancle order {number} | that order was a mistake | scrap the whole thing`),
    questions: lines(`I can cancel it. What is the order number? | Shall I cancel the whole order? | Do you want the
      cancellation confirmed by email? | Is the order to cancel the one from Tuesday?`),
    closings: lines(`It won't be sent, and you won't be charged. Anything else? | That's done. Anything else?`),
  },
  product_question: {
    openings: lines(`does the {item} come in black | is the {item} in stock | how heavy is the {item} | what is the
      {item} made of | does it have a warranty | what sizes do you have | when will the {item} be back in stock | is the
      {item} waterproof? | which {item} is best for travel | do you sell spare parts | what are the dimensions of the
      {item} | any other colours? | how long is the warranty on the {item} | do you have a bigger {item} | is there a
      cheaper {item} | what's the difference between the two models | does the {item} come with a case | how do I clean
      the {item} | do you sell the {item} in blue | is the {item} good for kids | how big is it | got any in stock in
      green | what material is that | will it work abroad`),
    questions: lines(`Happy to look that product up. What is its item number? | Shall I send you the product sheet? |
      Do you want the product details by email? | Is the product the one you looked at on Tuesday?`),
    closings: lines(`You'll find that on the sheet I just sent. Anything else? | It is, and in stock. Anything else?`),
  },
} as const satisfies Record<string, Topic>

/** Replies to an open question. Alone they say nothing of the topic. */
export const replies = {
  toNumber:
    lines(`{number} | it's {number} | #{number} | I think {number} | {number} I believe | number {number} | let me
    see, {number} | should be {number}`),
  toYesOrNo: lines(`yes | yes please | yep | ok | sure | go ahead | please do | yeah | yes, do that | that's right | ok
    sure | yes go ahead`),
}

export const goodbyes = lines(`no thanks | that's all | thanks, bye | nope, all good | great, thank you | no that's it |
  cheers | perfect thanks | nothing else | no, thank you | all good, bye | thanks a lot, that's all`)
