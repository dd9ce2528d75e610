# Every picture that a card can name, with the built-in cards that wear it. A card whose id is a
# picture's name wears that one without being listed. This is kept apart from the packs, so that
# choosing a better picture changes no pack's hash. A name is never taken away.

# Mammals
anteater:
armadillo: [three-banded-armadillo]
badger:
bat: [vampire-bat]
bear: [brown-bear]
beaver: [north-american-beaver]
bison:
boar: [wild-boar]
camel:
capybara:
cat:
cheetah:
chimpanzee:
cow:
deer:
dog:
dolphin: [bottlenose-dolphin]
dromedary:
elephant: [african-bush-elephant]
fox: [red-fox]
gazelle: [thomsons-gazelle]
giraffe:
goat:
gorilla:
hedgehog:
hippopotamus:
honey-badger:
horse:
hyena: [spotted-hyena]
kangaroo: [red-kangaroo]
koala:
lion:
mammoth: [woolly-mammoth]
meerkat:
monkey: [japanese-macaque]
mouse: [rat-pup]
muskox:
opossum: [virginia-opossum]
orca:
otter: [eurasian-otter]
panda:
pig:
platypus:
porcupine: [crested-porcupine]
prairie-dog: [black-tailed-prairie-dog]
rabbit: [european-rabbit]
rabbit-face: [rabbit-kit]
raccoon:
rat: [brown-rat]
rhinoceros: [white-rhinoceros]
seal:
sheep:
skunk: [striped-skunk]
sloth:
smilodon:
sperm-whale:
squirrel:
tanuki:
tasmanian-devil:
tiger:
walrus:
weasel: [least-weasel]
wild-dog: [african-wild-dog]
wolf: [grey-wolf]
wolverine:
zebra: [plains-zebra]

# Birds
barn-owl:
bearded-vulture:
cassowary: [southern-cassowary]
chicken:
cormorant: [great-cormorant]
crow: [new-caledonian-crow]
drongo: [fork-tailed-drongo]
duck:
eagle:
falcon: [peregrine-falcon]
flamingo:
frigatebird: [great-frigatebird]
goose: [great-migration]
heron:
honeyguide: [greater-honeyguide]
hummingbird:
kingfisher: [common-kingfisher]
ostrich: [common-ostrich]
oxpecker: [red-billed-oxpecker]
parrot:
penguin: [emperor-penguin]
puffin: [atlantic-puffin]
raven: [common-raven]
shoebill:
shrike: [bull-headed-shrike]
songbird: [hooded-pitohui]
swan:
vulture: [griffon-vulture, turkey-vulture]

# Reptiles, dinosaurs and amphibians
ankylosaurus:
axolotl:
chameleon:
cobra: [king-cobra]
crocodile: [saltwater-crocodile]
deinocheirus:
frog: [golden-poison-frog]
gecko:
hatchling: [oviraptor-chick]
monitor-lizard: [komodo-dragon, komodo-hatchling]
oviraptor:
plesiosaur: [futabasaurus]
pterosaur: [pteranodon]
sauropod: [argentinosaurus]
sea-turtle:
snake: [reticulated-python]
spinosaurus:
stegosaurus:
tadpole:
tortoise: [galapagos-tortoise]
triceratops:
tyrannosaurus:
velociraptor:

# Fish
anglerfish: [atlantic-footballfish]
coelacanth:
eel: [electric-eel]
fish:
hagfish: [inshore-hagfish]
manta-ray:
piranha: [red-bellied-piranha]
sailfish:
sardine:
seahorse:
shark: [great-white-shark]
shark-jaws: [megalodon]
shoal: [sardine-run]
wrasse: [cleaner-wrasse]

# Invertebrates
ammonite:
ant: [leafcutter-ant]
antlion:
bee:
beetle: [burying-beetle]
bombardier-beetle:
butterfly: [monarch-butterfly]
caterpillar: [swallowtail-caterpillar]
cone-snail: [geography-cone]
crab: [coconut-crab]
dragonfly: [emperor-dragonfly]
dragonfly-nymph:
grub: [burying-beetle-larva]
isopod: [giant-isopod]
jellyfish: [immortal-jellyfish]
ladybird:
locust: [desert-locust, swarming-locust]
mantis: [chinese-mantis]
octopus:
polyp: [jellyfish-polyp]
scarab: [sacred-scarab]
scorpion:
shrimp: [cleaner-shrimp]
snail:
spider:
squid:
swallowtail: [asian-swallowtail]
tardigrade:

# Places and weather
baobab: [savanna]
desert: [sand-desert]
fire: [wildfire]
forest: [old-forest]
grass: [ambush]
heat: [drought]
hills:
island: [remote-island]
jungle: [rainforest]
meteor: [meteor-impact]
night: [hibernation]
rain: [rainy-season]
river: [great-river]
sea: [open-sea]
snow: [tundra]
wave: [rip-current]

# Things and happenings
acorn: [mast-year]
amber:
antlers: [great-antlers]
backpack:
binoculars:
birdcall: [alarm-call]
book: [field-guide]
bucket: [feed-bucket]
charging-bull: [stampede]
claws: [sharp-claws]
crate: [transport-crate]
dart: [tranquilliser-dart]
fangs: [venom-fangs]
fins: [feeding-frenzy]
first-aid-kit:
food-chain:
fur: [fur-cloak]
leaves: [plant]
meat:
nest: [taking-wing]
paw-print:
shell: [bony-armour]
shield:
signal: [tracking-tag]
skeleton: [fossil-dig]
slingshot:
sparkles:
spear: [stone-spear]
