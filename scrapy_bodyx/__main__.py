from scrapy_bodyx.cli.app import main

main()
